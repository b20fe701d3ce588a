import { navigate } from "../router";
import { Caster } from "./Caster";
import { Failed } from "./Failed";
import { Room } from "./Room";
import { useSession } from "./useSession";

/** The page of a watch link, which knows neither the room's code nor who is looking. */
export function WatchPage({ watchKey }: { watchKey: string }) {
  const session = useSession({ watchKey }, { name: "" });
  const failure = session.failure.value;
  if (new URLSearchParams(location.search).has("caster")) return <Caster session={session} />;
  return failure ? <Failed failure={failure} /> : <Room session={session} onLeave={() => navigate("./")} />;
}
