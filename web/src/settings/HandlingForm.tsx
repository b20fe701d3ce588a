import { TICK_RATE } from "../engine/state";
import { prefs, setPrefs } from "../prefs/prefs";
import { FIELDS } from "../prefs/schema";
import { Slider } from "./Slider";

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
    </>
  );
}

/** Players bring their numbers from other games in frames as often as in milliseconds, so it shows both. */
function Duration({ name, label, hint }: { name: "das" | "arr" | "dasCut"; label: string; hint: string }) {
  const ms = prefs.value[name];
  return (
    <Slider
      label={label}
      hint={hint}
      min={FIELDS[name].min}
      max={FIELDS[name].max}
      value={ms}
      text={`${ms} ms · ${((ms * TICK_RATE) / 1000).toFixed(1)} frames`}
      onInput={(value) => setPrefs({ [name]: value })}
    />
  );
}
