import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import { FIELDS } from "../prefs/schema";
import type { Channel } from "../sound/synth";
import { Slider } from "./Slider";

interface Props {
  name: "volume" | Channel | "ghostStrength" | "gridStrength" | "effects";
  label: string;
  hint?: string;
}

/** A preference that runs from off to full. */
export function Strength({ name, ...words }: Props) {
  const value = prefs.value[name];
  return (
    <Slider
      {...words}
      min={FIELDS[name].min}
      max={FIELDS[name].max}
      step={0.05}
      value={value}
      text={value === 0 ? say("settings.off") : `${Math.round(value * 100)}%`}
      onInput={(value) => setPrefs({ [name]: value })}
    />
  );
}
