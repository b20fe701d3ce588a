/** The server cleans a name, and refuses one that is longer than this. */
const MAX_LENGTH = 24;

export function NameField({ value, onInput }: { value: string; onInput(name: string): void }) {
  return (
    <label class="field name-field">
      <span class="eyebrow">Your name</span>
      <input
        value={value}
        maxLength={MAX_LENGTH}
        autocomplete="nickname"
        spellcheck={false}
        dir="auto"
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
