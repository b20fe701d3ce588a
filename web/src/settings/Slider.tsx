import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  hint?: string;
  min: number;
  max: number;
  step?: number;
  value: number;
  /** The value in words, with its unit. */
  text: string;
  onInput(value: number): void;
  /** Stands beside the label, in place of the text. */
  children?: ComponentChildren;
}

export function Slider({ label, hint, text, onInput, children, ...range }: Props) {
  const id = useId();
  return (
    <div class="field">
      <div class="pref-heading">
        <label for={id}>{label}</label>
        {children ?? (
          <span class="pref-value" aria-hidden="true">
            {text}
          </span>
        )}
      </div>
      <input
        type="range"
        id={id}
        {...range}
        aria-valuetext={text}
        aria-describedby={hint && `${id}-hint`}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      {hint && (
        <p class="hint" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}
