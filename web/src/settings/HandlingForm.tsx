import { prefs, setPrefs } from "../prefs/prefs";
import { FIELDS } from "../prefs/schema";
import { Choice } from "../ui/Choice";
import { Duration } from "./Duration";
import { Slider } from "./Slider";
import { Switch } from "./Switch";

export function HandlingForm() {
  const { softDrop } = prefs.value;
  const { min, max } = FIELDS.softDrop;
  return (
    <>
      <Duration name="das" label="DAS" hint="The wait before a held direction repeats." />
      <Duration name="arr" label="ARR" hint="The time between repeats. 0 goes straight to the wall." />
      <Slider
        label="Soft drop"
        hint="How much faster than gravity. The far end is instant."
        min={min}
        max={max + 1}
        value={softDrop === "instant" ? max + 1 : softDrop}
        text={softDrop === "instant" ? "Instant" : `${softDrop}×`}
        onInput={(value) => setPrefs({ softDrop: value > max ? "instant" : value })}
      />
      <Duration name="dasCut" label="DAS cut" hint="A pause of the repeat after a turn or a new piece." />
      <Switch name="dasCancel" label="DAS cancel" hint="A change of direction drops the charge." />
      <Switch
        name="safeLock"
        label="Safe lock"
        hint="No hard drop just after a piece has locked by itself."
      />
      <div class="field">
        <Early name="earlyTurn" label="Early turn" />
        <Early name="earlyHold" label="Early hold" />
        <p class="hint">
          Tap: a press before a piece appears acts on it. Hold: a key that is still down does.
        </p>
      </div>
    </>
  );
}

function Early({ name, label }: { name: "earlyTurn" | "earlyHold"; label: string }) {
  return (
    <div class="pref-heading">
      {label}
      <Choice
        label={label}
        options={[
          ["off", "Off"],
          ["tap", "Tap"],
          ["hold", "Hold"],
        ]}
        value={prefs.value[name]}
        onChange={(mode) => setPrefs({ [name]: mode })}
      />
    </div>
  );
}
