import { useState } from "preact/hooks";
import { rich, say } from "../../lang/say";
import type { TournamentMatch } from "../../net/wire";
import type { Known } from "../data/known";
import { nameOf } from "../wording";
import type { Proposal } from "./ConsentDialog";

interface Props {
  t: Known;
  match: TournamentMatch;
  onPropose(proposal: Proposal): void;
}

/** Awards a match whose entrants are both known, corrects its result, or has it played afresh. */
export function RulingForm({ t, match, onPropose }: Props) {
  const [winner, setWinner] = useState(match.winner);
  const [wins, setWins] = useState(["", ""]);
  const route = `/matches/${match.id}`;
  const action = match.state === "over" ? say("organiser.correctTheResult") : say("organiser.awardTheMatch");

  function award(event: Event) {
    event.preventDefault();
    const score = wins.some(Boolean) ? wins.map(Number) : undefined;
    const name = <bdi>{nameOf(t, winner)}</bdi>;
    const effect = score
      ? rich("organiser.winsBy", { name, high: Math.max(...score), low: Math.min(...score) })
      : rich("organiser.wins", { name });
    onPropose({
      title: say("common.actionQuestion", { action }),
      effect,
      action,
      route,
      change: { winner, score },
    });
  }

  const replay = () =>
    onPropose({
      title: say("organiser.replayTheMatch"),
      effect: say("organiser.bothEntrantsAreCalled"),
      action: say("organiser.replayTheMatchLabel"),
      route,
      change: { replay: true },
    });

  const rivalWins = (seat: number) => Number(wins[1 - seat]);
  return (
    <form class="stack" onSubmit={award}>
      <fieldset class="ruling">
        <legend>{say("organiser.winnerAndScoreIf")}</legend>
        {match.entrants.map((entrant, seat) => (
          <div key={entrant} class="row">
            <label class="row grow">
              <input
                type="radio"
                name="winner"
                required
                checked={winner === entrant}
                onChange={() => setWinner(entrant)}
              />
              <bdi class="grow">{nameOf(t, entrant)}</bdi>
            </label>
            <input
              type="number"
              aria-label={say("organiser.roundsWonByName", { name: nameOf(t, entrant) })}
              placeholder="–"
              min={winner === entrant ? rivalWins(seat) : 0}
              max={999}
              required={winner === entrant && rivalWins(seat) > 0}
              value={wins[seat]}
              onInput={(event) => setWins(wins.with(seat, event.currentTarget.value))}
            />
          </div>
        ))}
      </fieldset>
      <div class="row member-tools">
        {match.state !== "waiting" && !t.cut_short && (
          <button type="button" onClick={replay}>
            {say("organiser.replayTheMatchLabel")}
          </button>
        )}
        <button type="submit" class="primary">
          {action}
        </button>
      </div>
    </form>
  );
}
