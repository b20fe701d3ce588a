import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { footprint } from "../input/finesse";
import { say } from "../lang/say";
import type { GradedPiece } from "../net/wire";
import { PracticeRoom } from "../practice/PracticeRoom";
import type { Sandbox } from "../practice/sandbox";
import { Outlines, pieceOf } from "./Outlines";
import { adviceOf } from "./wording";

interface Props {
  /** It is at the moment when the piece appeared. */
  sandbox: Sandbox;
  piece: GradedPiece;
  back: ComponentChildren;
}

/** The practice room, with one piece to play better. */
export function Retry({ sandbox, piece, back }: Props) {
  const { board, settings } = sandbox.position.value;
  const [task] = useState(board);
  const [hinted, hint] = useState(false);
  const open = board.pieces === task.pieces && board.cells.every((cell, i) => cell === task.cells[i]);
  const tried = board.pieces === task.pieces + 1 && board.last && footprint(board.last.piece);
  const found = piece.better && tried === footprint(pieceOf(piece.better));
  const repeated = tried === footprint(pieceOf(piece.played));

  const [grade, heading, text] = found
    ? ["best", say("coach.thatIsIt"), say("coach.coachWouldHavePlayed")]
    : tried
      ? [
          undefined,
          repeated ? say("coach.asInRound") : say("coach.notCoachsChoice"),
          say("coach.undoAndTryAgain"),
        ]
      : [
          piece.grade,
          say(`coach.grade.${piece.grade}`),
          hinted
            ? adviceOf(piece)
            : say("coach.findBetter", { reason: piece.reason && say(`coach.reason.${piece.reason}`) }),
        ];
  const note = (open || tried) && (
    <div class="coach-bar" role="status">
      <p class="coach-word grow" data-grade={grade}>
        <b>{heading}</b> {text}
      </p>
      {open && (
        <button type="button" aria-pressed={hinted} onClick={() => hint(!hinted)}>
          {say("coach.showMe")}
        </button>
      )}
    </div>
  );
  const marks = open && (
    <Outlines size={settings} played={piece.played} better={hinted ? piece.better : undefined} />
  );
  return <PracticeRoom sandbox={sandbox} back={back} task={{ note, marks }} />;
}
