import { useId, useLayoutEffect, useState } from "preact/hooks";
import { fixed } from "../lang/intl";
import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import { FIELDS } from "../prefs/schema";
import { Slider } from "./Slider";
import { inUnit, longest, parseDecimal, type TimeName, timeFrom, type Unit } from "./times";

/** Players bring their numbers from other games in frames as often as in milliseconds, so either can be typed. */
export function Duration({ name, label, hint }: { name: TimeName; label: string; hint: string }) {
  const ms = prefs.value[name];
  const problemId = useId();
  const [draft, setDraft] = useState<{ unit: Unit; text: string; refused?: boolean }>();
  useLayoutEffect(() => setDraft(undefined), [ms]);

  function commit(unit: Unit, text: string) {
    const time = timeFrom(name, parseDecimal(text), unit);
    setDraft(time === undefined ? { unit, text, refused: true } : undefined);
    if (time !== undefined) setPrefs({ [name]: time });
  }

  const amount = (unit: Unit) => {
    const own = draft?.unit === unit ? draft : undefined;
    return (
      <label>
        <input
          aria-label={say("settings.amountIn", { label, unit: say(`settings.unit.${unit}`) })}
          aria-invalid={!!own?.refused}
          aria-describedby={problemId}
          inputMode="decimal"
          autocomplete="off"
          value={own?.text ?? inUnit(ms, unit)}
          onInput={(event) => setDraft({ unit, text: event.currentTarget.value })}
          onChange={(event) => commit(unit, event.currentTarget.value)}
        />
        {say(`settings.unit.${unit}`)}
      </label>
    );
  };

  return (
    <div>
      <Slider
        label={label}
        hint={hint}
        min={FIELDS[name].min}
        max={FIELDS[name].max}
        value={ms}
        text={say("settings.msAndFrames", { ms: inUnit(ms, "ms"), frames: fixed(inUnit(ms, "frames"), 1) })}
        onInput={(value) => setPrefs({ [name]: value })}
      >
        <span class="pref-amounts">
          {amount("ms")}
          {amount("frames")}
        </span>
      </Slider>
      <p id={problemId} class="error" aria-live="polite">
        {draft?.refused &&
          say("settings.durationRange", {
            label,
            max: longest(name, draft.unit),
            unit: say(`settings.unit.${draft.unit}`),
          })}
      </p>
    </div>
  );
}
