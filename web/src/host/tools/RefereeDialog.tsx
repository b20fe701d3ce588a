import { useEffect } from "preact/hooks";
import type { Session } from "../../net/session";
import type { Room } from "../../net/wire";
import { Dialog } from "../../ui/Dialog";
import { Confirm } from "./Confirm";
import { ScoreDialog } from "./ScoreDialog";

/** The rulings that ask first: each one's warning and its command. */
const ASKED = {
  void: ["The round ends now and counts for nobody. It is played again, with new pieces.", "void"],
  take_back: [
    "The last round's win is taken back. If it decided the match, the match is open again.",
    "void",
  ],
  end: ["The match ends with no winner, and everybody goes back to the lobby.", "end_match"],
} as const;

export type Ruling = keyof typeof ASKED | "score";

interface Props {
  session: Session;
  room: Room;
  open: Ruling | "menu";
  /** The rulings that can be made now, with their labels. */
  rulings: [Ruling, string][];
  onOpen(ruling: Ruling): void;
  onClose(): void;
}

export function RefereeDialog({ session, room, open, rulings, onOpen, onClose }: Props) {
  // A question is withdrawn when its ruling lapses, so that the answer cannot fall on the next round.
  const label = rulings.find(([ruling]) => ruling === open)?.[1];
  const lapsed = open !== "menu" && !label;
  useEffect(() => {
    if (lapsed) onClose();
  }, [lapsed]);

  if (open === "score") return <ScoreDialog session={session} room={room} onClose={onClose} />;
  if (open === "menu") {
    return (
      <Dialog title="Referee" onClose={onClose}>
        {rulings.map(([ruling, text]) => (
          <button key={ruling} type="button" onClick={() => onOpen(ruling)}>
            {text}
          </button>
        ))}
      </Dialog>
    );
  }
  if (!label) return null;
  const [warning, type] = ASKED[open];
  return (
    <Confirm title={`${label}?`} action={label} onConfirm={() => session.send({ type })} onClose={onClose}>
      {warning}
    </Confirm>
  );
}
