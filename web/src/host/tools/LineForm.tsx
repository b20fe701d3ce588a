import type { InputHTMLAttributes } from "preact";
import { useId, useState } from "preact/hooks";

interface Props
  extends Pick<InputHTMLAttributes<HTMLInputElement>, "maxLength" | "inputMode" | "pattern" | "required"> {
  label: string;
  /** The label of its button. */
  action: string;
  value: string;
  onSubmit(text: string): void;
}

/** One line of text to change, and the button that sends it. */
export function LineForm({ label, action, value, onSubmit, ...limits }: Props) {
  const id = useId();
  const [draft, setDraft] = useState(value);
  return (
    <form
      class="field"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(draft.trim());
      }}
    >
      <label class="eyebrow" for={id}>
        {label}
      </label>
      <div class="row">
        <input
          {...limits}
          id={id}
          class="grow"
          dir="auto"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" disabled={draft.trim() === value}>
          {action}
        </button>
      </div>
    </form>
  );
}
