import { useEffect } from "preact/hooks";
import { say } from "../../lang/say";
import type { Session } from "../../net/session";
import type { Room } from "../../net/wire";
import { Confirm } from "./Confirm";
import { ScoreDialog } from "./ScoreDialog";

/** The rulings that ask first: each one's warning and its command. */
const questions = () =>
  ({
    void: [say("host.roundEndsNowAndCounts"), "void"],
    take_back: [say("host.lastRoundsWinIsTaken"), "void"],
    end: [say("host.matchEndsWithNo"), "end_match"],
  }) as const;

export type Ruling = keyof ReturnType<typeof questions> | "score";

interface Props {
  session: Session;
  room: Room;
  open: Ruling;
  /** The rulings that can be made now, with their labels. */
  rulings: [Ruling, string][];
  onClose(): void;
}

export function RefereeDialog({ session, room, open, rulings, onClose }: Props) {
  // A question is withdrawn when its ruling lapses, so that the answer cannot fall on the next round.
  const label = rulings.find(([ruling]) => ruling === open)?.[1];
  const lapsed = !label;
  useEffect(() => {
    if (lapsed) onClose();
  }, [lapsed]);

  if (open === "score") return <ScoreDialog session={session} room={room} onClose={onClose} />;
  if (!label) return null;
  const [warning, type] = questions()[open];
  return (
    <Confirm
      title={say("common.actionQuestion", { action: label })}
      action={label}
      onConfirm={() => session.send({ type })}
      onClose={onClose}
    >
      {warning}
    </Confirm>
  );
}
