import { LanguageSelect } from "../lang/LanguagePicker";
import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import { FIELDS, type Prefs } from "../prefs/schema";
import { Choice } from "../ui/Choice";
import { Slider } from "./Slider";
import { Switch } from "./Switch";

const touchHints = () => ({
  gestures: say("settings.dragToMoveTap"),
  buttons: say("settings.buttonsForEachThumb"),
});

export function GeneralForm() {
  const { touch, volume, reducedMotion } = prefs.value;
  return (
    <>
      <div class="pref-heading">
        {say("common.language")}
        <LanguageSelect />
      </div>
      <Slider
        label={say("settings.volume")}
        min={FIELDS.volume.min}
        max={FIELDS.volume.max}
        step={0.05}
        value={volume}
        text={volume === 0 ? say("settings.off") : `${Math.round(volume * 100)}%`}
        onInput={(volume) => setPrefs({ volume })}
      />
      <div class="field">
        <span class="pref-heading">{say("settings.touchControls")}</span>
        <Choice<Prefs["touch"]>
          label={say("settings.touchControls")}
          options={[
            ["gestures", say("settings.gestures")],
            ["buttons", say("settings.buttons")],
          ]}
          value={touch}
          onChange={(touch) => setPrefs({ touch })}
        />
        <p class="hint">{touchHints()[touch]}</p>
      </div>
      <Switch
        name="colorBlind"
        label={say("settings.colourBlindPalette")}
        hint={say("settings.coloursThatAreEasier")}
      />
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
