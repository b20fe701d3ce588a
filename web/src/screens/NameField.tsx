import { say } from "../lang/say";
import { MAX_NAME_LENGTH } from "./lengths";

export function NameField({ value, onInput }: { value: string; onInput(name: string): void }) {
  return (
    <label class="field name-field">
      <span class="eyebrow">{say("common.yourName")}</span>
      <input
        value={value}
        maxLength={MAX_NAME_LENGTH}
        autocomplete="nickname"
        spellcheck={false}
        dir="auto"
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
