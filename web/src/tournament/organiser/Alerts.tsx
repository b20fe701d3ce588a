import { useEffect, useRef } from "preact/hooks";
import { play } from "../../sound/play";
import type { Known } from "../data/known";
import { matchName, nameOf } from "../wording";
import "./organiser.css";

const MAX_SHOWN = 5;

export const unattended = (t: Known) => t.matches.filter((match) => match.unattended);

/** Tells the organiser of the matches that neither entrant came to, which no clock decides. */
export function Alerts({ t, onPick }: { t: Known; onPick(match: string): void }) {
  const matches = unattended(t);
  const told = useRef(0);
  useEffect(() => {
    if (matches.length > told.current) play("join");
    told.current = matches.length;
  }, [matches.length]);

  if (matches.length === 0) return null;
  return (
    <div class="panel unattended" role="alert">
      {matches.slice(0, MAX_SHOWN).map((match) => (
        <div key={match.id} class="row">
          <p class="grow">
            Neither <bdi>{nameOf(t, match.entrants[0])}</bdi> nor <bdi>{nameOf(t, match.entrants[1])}</bdi>{" "}
            has come to {matchName(t, match)}.
          </p>
          <button type="button" class="small" onClick={() => onPick(match.id)}>
            Decide match {match.number}
          </button>
        </div>
      ))}
      {matches.length > MAX_SHOWN && <p class="hint">And {matches.length - MAX_SHOWN} more.</p>}
    </div>
  );
}
