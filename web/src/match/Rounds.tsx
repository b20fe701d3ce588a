import { useRef, useState } from "preact/hooks";
import { say } from "../lang/say";
import type { StoredMatch } from "../net/wire";
import { FiguresButton } from "../screens/game/FiguresButton";
import { RoundCard } from "./RoundCard";
import { isSolo } from "./wording";

const PAGE = 10;

/** A match's rounds, oldest first, a page at a time. */
export function Rounds({ match, me }: { match: StoredMatch; me?: string }) {
  const { rounds } = match;
  const [from, setFrom] = useState(0);
  const picker = useRef<HTMLSelectElement>(null);
  const starts = rounds.flatMap((_, i) => (i % PAGE === 0 ? i : []));
  const range = (start: number) =>
    start + 1 === rounds.length ? rounds.length : `${start + 1}–${Math.min(start + PAGE, rounds.length)}`;

  function next() {
    setFrom(from + PAGE);
    picker.current?.focus();
  }

  return (
    <section class="stack">
      <div class="row">
        <h2 class="grow">{isSolo(match) ? say("match.figures") : say("match.rounds")}</h2>
        {rounds.length > 0 && <FiguresButton />}
        {starts.length > 1 && (
          <select
            ref={picker}
            aria-label={say("match.roundsToShow")}
            value={from}
            onChange={(event) => setFrom(+event.currentTarget.value)}
          >
            {starts.map((start) => (
              <option key={start} value={start}>
                {say("common.partOfTotal", { part: range(start), total: rounds.length })}
              </option>
            ))}
          </select>
        )}
      </div>
      {rounds.length === 0 ? (
        <p class="vacancy">{say("match.noRoundWasFinished")}</p>
      ) : (
        <ol class="stack" aria-label={say("match.rounds")}>
          {rounds.slice(from, from + PAGE).map((id, i) => (
            <RoundCard
              key={id}
              id={id}
              title={isSolo(match) ? say("match.theRun") : say("match.roundNumber", { number: from + i + 1 })}
              me={me}
            />
          ))}
        </ol>
      )}
      {from + PAGE < rounds.length && (
        <button type="button" onClick={next}>
          {say("match.laterRounds")}
        </button>
      )}
    </section>
  );
}
