import { prefs, setPrefs } from "../prefs/prefs";
import { FIELDS, type Prefs } from "../prefs/schema";
import { Choice } from "../ui/Choice";
import { Slider } from "./Slider";
import { Switch } from "./Switch";

const TOUCH_HINTS = {
  gestures:
    "Drag to move, tap the left or right half to turn, drag down to soft-drop, flick down to hard-drop, swipe up to hold.",
  buttons: "Buttons for each thumb. A held direction repeats as a key does.",
};

export function GeneralForm() {
  const { touch, volume, reducedMotion } = prefs.value;
  return (
    <>
      <Slider
        label="Volume"
        min={FIELDS.volume.min}
        max={FIELDS.volume.max}
        step={0.05}
        value={volume}
        text={volume === 0 ? "Off" : `${Math.round(volume * 100)}%`}
        onInput={(volume) => setPrefs({ volume })}
      />
      <div class="field">
        <span class="pref-heading">Touch controls</span>
        <Choice<Prefs["touch"]>
          label="Touch controls"
          options={[
            ["gestures", "Gestures"],
            ["buttons", "Buttons"],
          ]}
          value={touch}
          onChange={(touch) => setPrefs({ touch })}
        />
        <p class="hint">{TOUCH_HINTS[touch]}</p>
      </div>
      <Switch
        name="colorBlind"
        label="Colour-blind palette"
        hint="Colours that are easier to tell apart, and a pattern for each piece."
      />
      <div class="field">
        <span class="pref-heading">Reduce motion</span>
        <Choice<Prefs["reducedMotion"]>
          label="Reduce motion"
          options={[
            ["system", "As the system"],
            ["on", "On"],
            ["off", "Off"],
          ]}
          value={reducedMotion}
          onChange={(reducedMotion) => setPrefs({ reducedMotion })}
        />
      </div>
    </>
  );
}
