import { useState } from "preact/hooks";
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
  const action = match.state === "over" ? "Correct the result" : "Award the match";

  function award(event: Event) {
    event.preventDefault();
    const score = wins.some(Boolean) ? wins.map(Number) : undefined;
    const effect = (
      <>
        <bdi>{nameOf(t, winner)}</bdi> wins{score && ` by ${Math.max(...score)}–${Math.min(...score)}`}.
      </>
    );
    onPropose({ title: `${action}?`, effect, action, route, change: { winner, score } });
  }

  const replay = () =>
    onPropose({
      title: "Replay the match?",
      effect: "Both entrants are called to a new room, and start from 0–0.",
      action: "Replay the match",
      route,
      change: { replay: true },
    });

  const rivalWins = (seat: number) => Number(wins[1 - seat]);
  return (
    <form class="stack" onSubmit={award}>
      <fieldset class="ruling">
        <legend>The winner, and the score if you want one</legend>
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
              <bdi class="clip grow">{nameOf(t, entrant)}</bdi>
            </label>
            <input
              type="number"
              aria-label={`Rounds won by ${nameOf(t, entrant)}`}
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
            Replay the match
          </button>
        )}
        <button type="submit" class="primary">
          {action}
        </button>
      </div>
    </form>
  );
}
