import { prefs, setPrefs } from "../prefs/prefs";

interface Props {
  name: "colorBlind" | "dasCancel" | "safeLock" | "haptics" | "showFigures";
  label: string;
  hint: string;
}

/** A preference that is on or off. */
export function Switch({ name, label, hint }: Props) {
  return (
    <div class="field">
      <label class="pref-heading">
        {label}
        <input
          type="checkbox"
          checked={prefs.value[name]}
          onChange={(event) => setPrefs({ [name]: event.currentTarget.checked })}
        />
      </label>
      <p class="hint">{hint}</p>
    </div>
  );
}
