import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import { FIGURE_NAMES, type FigureName, MAX_FIGURES, type Prefs } from "../prefs/schema";
import { Switch } from "./Switch";

const figureWords = (): Record<FigureName, [label: string, meaning: string]> => ({
  pps: [say("settings.pps"), say("settings.piecesASecond")],
  apm: [say("settings.apm"), say("settings.attackAMinute")],
  app: [say("settings.app"), say("settings.attackAPiece")],
  vs: [say("common.versusScore"), say("settings.attackAndGarbageCleared")],
  spike: [say("common.spike"), say("settings.mostAttackWithNo")],
  finesse: [say("settings.finesse"), say("settings.piecesPlacedWithFewest")],
  sent: [say("common.sent"), say("settings.attackLeftAfterCancelling")],
  time: [say("settings.time"), say("settings.howLongGameHasLasted")],
});

export function FiguresForm() {
  return (
    <>
      <Switch name="showFigures" label={say("settings.showFigures")} hint={say("settings.showFiguresHint")} />
      {prefs.value.showFigures && <FigureList />}
    </>
  );
}

/** Chooses the figures beside the board. They stand in the order in which they were switched on. */
function FigureList() {
  const { figures, soloFigure } = prefs.value;
  const toggle = (name: FigureName, on: boolean) =>
    setPrefs({ figures: on ? [...figures, name] : figures.filter((other) => other !== name) });
  return (
    <>
      <p class="hint">{say("settings.matchShowsUpToMax", { max: MAX_FIGURES })}</p>
      <ul class="bindings">
        {FIGURE_NAMES.map((name) => {
          const place = figures.indexOf(name) + 1;
          const [label, meaning] = figureWords()[name];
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
        {say("settings.soloGamesAlsoShow")}
        <select
          value={soloFigure}
          onChange={(event) => setPrefs({ soloFigure: event.currentTarget.value as Prefs["soloFigure"] })}
        >
          <option value="none">{say("settings.nothing")}</option>
          {FIGURE_NAMES.map((name) => (
            <option key={name} value={name}>
              {figureWords()[name][0]}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}
