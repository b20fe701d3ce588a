import { useLayoutEffect } from "preact/hooks";
import { say } from "../../lang/say";
import { awaitsOpponent, NoShow } from "../../quick/RatedRoom";
import { toast } from "../../ui/Toasts";
import { ownToken } from "../identity";
import { navigate } from "../router";
import type { Step } from "./arrival";
import { Failed } from "./Failed";
import { forget, keepPass, release } from "./membership";
import { Room } from "./Room";
import { useSession } from "./useSession";

interface VisitProps {
  code: string;
  step: Step & { kind: "join" };
  onStep(step: Step): void;
}

/** One attempt to join, and the stay that follows it. */
export function Visit({ code, step, onStep }: VisitProps) {
  const { pass, opening = [] } = step;
  const { guest, name = "", ...join } = pass;
  const session = useSession({ code }, { name, ...join, ...(guest && { sponsor: ownToken() }) });
  const welcome = session.welcome.value;
  const failure = session.failure.value;

  // These run before the page shows anything, so that a reload finds stored what the player has seen.
  useLayoutEffect(() => {
    if (!welcome) return;
    keepPass(code, pass, welcome);
    for (const command of opening.splice(0)) session.send(command);
  }, [welcome]);

  useLayoutEffect(() => {
    const onHide = () => release(code);
    addEventListener("pagehide", onHide);
    return () => {
      removeEventListener("pagehide", onHide);
      onHide();
    };
  }, []);

  const needsPassword = failure?.code === "wrong_password";
  const answerable = needsPassword || failure?.code === "bad_name";
  useLayoutEffect(() => {
    if (!failure) return;
    // Somebody who was removed is asked before joining again, and a key that is refused is not offered twice.
    if (["kicked", "wrong_key"].includes(failure.code)) forget(code, pass);
    const problem = needsPassword && !pass.password ? undefined : failure.message;
    const asksPassword = needsPassword || !!pass.password;
    if (answerable) onStep({ kind: "ask", pass, opening, problem, needsPassword: asksPassword });
  }, [failure]);

  function leave() {
    if (session.status.value === "reconnecting") toast(say("room.roomCouldNotBeTold"));
    session.send({ type: "leave" });
    forget(code, pass);
    const tournament = session.room.value?.tournament;
    navigate(tournament ? `t/${tournament}` : "./");
  }

  if (answerable) return null;
  if (!failure) return <Room session={session} code={code} onLeave={leave} />;
  if (failure.code === "room_closed" && awaitsOpponent(session.room.value)) return <NoShow />;
  const takeBack = () => onStep({ kind: "join", pass: { ...pass, token: welcome?.token } });
  return <Failed failure={failure} onRetry={failure.code === "replaced" ? takeBack : undefined} />;
}
