import "./picker.css";
import { setPrefs } from "../prefs/prefs";
import { Icon } from "../ui/Icon";
import { LANGUAGES, wantedLanguage } from "./load";
import { say } from "./say";

export function LanguageSelect() {
  return (
    <select
      aria-label={say("common.language")}
      value={wantedLanguage.value}
      onChange={(event) => setPrefs({ language: event.currentTarget.value })}
    >
      {Object.entries(LANGUAGES).map(([tag, name]) => (
        <option key={tag} value={tag} lang={tag}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** A globe, which is found by somebody who cannot read the page. */
export function LanguagePicker() {
  if (Object.keys(LANGUAGES).length < 2) return null;
  return (
    <span class="button quiet square language-picker">
      <Icon name="globe" />
      <LanguageSelect />
    </span>
  );
}
