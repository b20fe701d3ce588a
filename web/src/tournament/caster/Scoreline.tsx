import { say } from "../../lang/say";
import type { TournamentMatch } from "../../net/wire";
import type { Known } from "../data/known";
import { stageTitle } from "../stages";
import { sideName } from "../wording";

/** A match's sides from the left, as the organiser has them on the stream. */
export const sidesShown = (t: Known, { sides }: TournamentMatch) =>
  t.stream.swapped ? sides.toReversed() : sides;

/** The strip above the boards. */
export function Scoreline({ t, match }: { t: Known; match: TournamentMatch }) {
  const stage = t.stageById.get(match.stage);
  return (
    <header class="scoreline">
      {sidesShown(t, match).map((side) => (
        <p key={side.entrant} class="scoreline-side">
          <bdi>{sideName(t, side)}</bdi> <b>{side.wins ?? 0}</b>
        </p>
      ))}
      <p class="scoreline-stage">
        <span>{stageTitle(t, stage)}</span>{" "}
        <small>{say("common.firstToWins", { wins: stage?.first_to })}</small>
      </p>
    </header>
  );
}
