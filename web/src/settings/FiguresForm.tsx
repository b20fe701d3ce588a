import { prefs, setPrefs } from "../prefs/prefs";
import { FIGURE_NAMES, type FigureName, MAX_FIGURES, type Prefs } from "../prefs/schema";

const WORDS: Record<FigureName, [label: string, meaning: string]> = {
  pps: ["PPS", "Pieces a second"],
  apm: ["APM", "Attack a minute"],
  app: ["APP", "Attack a piece"],
  vs: ["VS", "Attack and garbage cleared, in 100 s"],
  spike: ["Spike", "The most attack with no gap of over 1 s"],
  finesse: ["Finesse", "Pieces placed with the fewest presses"],
  sent: ["Sent", "Attack left after cancelling"],
  time: ["Time", "How long the game has lasted"],
};

/** Chooses the figures beside the board. They stand in the order in which they were switched on. */
export function FiguresForm() {
  const { figures, soloFigure } = prefs.value;
  const toggle = (name: FigureName, on: boolean) =>
    setPrefs({ figures: on ? [...figures, name] : figures.filter((other) => other !== name) });
  return (
    <>
      <p class="hint">
        A match shows up to {MAX_FIGURES} beside each board, in the order that you switch them on. An upright
        phone shows the first three.
      </p>
      <ul class="bindings">
        {FIGURE_NAMES.map((name) => {
          const place = figures.indexOf(name) + 1;
          const [label, meaning] = WORDS[name];
          return (
            <li key={name}>
              <label class="pref-figure">
                <span>
                  <b>{label}</b>
                  <br />
                  <span class="hint">{meaning}</span>
                </span>
                <span class="pref-value">{place || ""}</span>
                <input
                  type="checkbox"
                  checked={place > 0}
                  disabled={!place && figures.length >= MAX_FIGURES}
                  onChange={(event) => toggle(name, event.currentTarget.checked)}
                />
              </label>
            </li>
          );
        })}
      </ul>
      <label class="pref-heading">
        Solo games also show
        <select
          value={soloFigure}
          onChange={(event) => setPrefs({ soloFigure: event.currentTarget.value as Prefs["soloFigure"] })}
        >
          <option value="none">Nothing</option>
          {FIGURE_NAMES.map((name) => (
            <option key={name} value={name}>
              {WORDS[name][0]}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
