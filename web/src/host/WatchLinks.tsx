import { say } from "../lang/say";
import type { Session } from "../net/session";
import { CopyButton } from "../ui/CopyButton";
import { usePublicAddress } from "../ui/usePublicAddress";

/** The links that show a room without letting anybody into it. */
export function WatchLinks({ session }: { session: Session }) {
  const root = usePublicAddress().url;
  const key = session.you.value?.watch_key;
  const delay = session.room.value?.settings.spectator_delay;
  if (!key) return null;
  const link = `${root}/w/${key}`;
  return (
    <div class="field">
      <div class="row">
        <CopyButton class="small grow" text={link} label={say("host.watchLink")} />
        <CopyButton class="small grow" text={`${link}?caster`} label={say("host.casterLink")} />
      </div>
      <p class="hint">
        {say("host.neitherShowsCodeOrTakes")}
        {!!delay && ` ${say("host.spectatorsSeeEverythingSeconds", { seconds: delay })}`}
      </p>
    </div>
  );
}
