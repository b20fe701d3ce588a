import { account } from "../account/state";
import { say } from "../lang/say";
import { MAX_NAME_LENGTH } from "./lengths";

interface Props {
  value: string;
  onInput(name: string): void;
  /** It can be edited although the browser's player holds a name. */
  free?: boolean;
}

/** A name that has been claimed is changed on the profile. */
export function NameField({ value, onInput, free }: Props) {
  const held = !free && account.value?.name;
  return (
    <label class="field name-field">
      <span class="eyebrow">{say("common.yourName")}</span>
      <input
        value={held || value}
        readOnly={!!held}
        title={held ? say("account.changeNameOnProfile") : undefined}
        maxLength={MAX_NAME_LENGTH}
        autocomplete="nickname"
        spellcheck={false}
        dir="auto"
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
