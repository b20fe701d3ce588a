import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import type { Prefs } from "../prefs/schema";
import { Choice } from "../ui/Choice";
import { SkinPicker } from "./SkinPicker";
import { Strength } from "./Strength";
import { Switch } from "./Switch";

export function LookForm() {
  const { reducedMotion } = prefs.value;
  return (
    <>
      <SkinPicker />
      <Switch
        name="colorBlind"
        label={say("settings.colourBlindPalette")}
        hint={say("settings.coloursThatAreEasier")}
      />
      <Strength name="ghostStrength" label={say("settings.ghost")} hint={say("settings.ghostHint")} />
      <Strength name="gridStrength" label={say("settings.grid")} />
      <Strength name="effects" label={say("settings.effects")} hint={say("settings.effectsHint")} />
      <div class="field">
        <span class="pref-heading">{say("settings.reduceMotion")}</span>
        <Choice<Prefs["reducedMotion"]>
          label={say("settings.reduceMotion")}
          options={[
            ["system", say("settings.asTheSystem")],
            ["on", say("common.on")],
            ["off", say("settings.off")],
          ]}
          value={reducedMotion}
          onChange={(reducedMotion) => setPrefs({ reducedMotion })}
        />
      </div>
    </>
  );
}
