import { LanguageSelect } from "../lang/LanguagePicker";
import { say } from "../lang/say";
import { prefs, setPrefs } from "../prefs/prefs";
import type { Prefs } from "../prefs/schema";
import { Choice } from "../ui/Choice";
import { Switch } from "./Switch";

const touchHints = () => ({
  gestures: say("settings.dragToMoveTap"),
  buttons: say("settings.buttonsForEachThumb"),
});

export function GeneralForm() {
  const { touch } = prefs.value;
  return (
    <>
      <div class="pref-heading">
        {say("common.language")}
        <LanguageSelect />
      </div>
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
      <Switch name="haptics" label={say("settings.haptics")} hint={say("settings.hapticsHint")} />
    </>
  );
}
