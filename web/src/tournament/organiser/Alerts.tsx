import { useEffect, useRef } from "preact/hooks";
import { play } from "../../sound/play";
import { toast } from "../../ui/Toasts";
import type { Known } from "../data/known";
import type { Here } from "../here";
import { matchName, nameOf } from "../wording";
import "./organiser.css";
import { rich, say } from "../../lang/say";

const MAX_SHOWN = 5;

const unattended = (t: Known) => t.matches.filter((match) => match.unattended);

/** Counts the unattended matches, and sounds for a new one. An organiser who is `away` from the list gets a toast. */
export function useUnattended({ t, organiser }: Here, away: boolean): number {
  const total = organiser ? unattended(t).length : 0;
  const told = useRef(0);
  useEffect(() => {
    if (total > told.current) {
      play("join");
      if (away) toast(say("organiser.nobodyHasComeToMatch"));
    }
    told.current = total;
  }, [total]);
  return total;
}

/** Tells the organiser of the matches that neither entrant came to, which no clock decides. */
export function Alerts({ t, onPick }: { t: Known; onPick(match: string): void }) {
  const matches = unattended(t);
  if (matches.length === 0) return null;
  return (
    <div class="panel unattended" role="alert">
      {matches.slice(0, MAX_SHOWN).map((match) => (
        <div key={match.id} class="row">
          <p class="grow">
            {rich("organiser.neitherCame", {
              one: <bdi>{nameOf(t, match.entrants[0])}</bdi>,
              other: <bdi>{nameOf(t, match.entrants[1])}</bdi>,
              match: matchName(t, match),
            })}
          </p>
          <button type="button" class="small" onClick={() => onPick(match.id)}>
            {say("organiser.decideMatchNumber", { number: match.number })}
          </button>
        </div>
      ))}
      {matches.length > MAX_SHOWN && (
        <p class="hint">{say("organiser.andNumberMore", { number: matches.length - MAX_SHOWN })}</p>
      )}
    </div>
  );
}
