import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import { say } from "../../lang/say";
import type { Session } from "../../net/session";
import { useBackGuard } from "../router";
import { usePolled } from "./usePolled";

/** Whether to leave now would lose a match that could still be won. */
function atStake(session: Session): boolean {
  const [room, round] = [session.room.value, session.round.value];
  if (!room || session.you.value?.role !== "player") return false;
  const { mode, first_to, win_by_two, teams } = room.settings;
  const out = round?.id === room.round?.id && !!round?.board(round.seat ?? -1)?.end;
  const beaten = out && first_to === 1 && !win_by_two && teams === 1;
  return mode === "match" && room.phase !== "lobby" && !beaten;
}

/** Has Leave and the browser's Back ask first where they would lose a match. It returns the question too. */
export function useLeaving(session: Session, onLeave: () => void) {
  const [asking, setAsking] = useState(false);
  const loses = usePolled(() => atStake(session));
  const ask = loses && (() => setAsking(true));
  useBackGuard(ask);
  if (asking && !loses) setAsking(false);
  const question = asking && (
    <Confirm
      title={say("room.leaveTheMatch")}
      action={say("room.leaveAndLose")}
      onConfirm={onLeave}
      onClose={() => setAsking(false)}
    >
      {session.room.value?.rated && `${say("room.thisMatchIsRated")} `}
      {say("room.leavingLosesItAndIt")}
    </Confirm>
  );
  return [ask || onLeave, question] as const;
}
