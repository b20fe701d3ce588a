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
}

export function Slider({ label, hint, text, onInput, ...range }: Props) {
  const id = useId();
  return (
    <div class="field">
      <div class="pref-heading">
        <label for={id}>{label}</label>
        <span class="pref-value" aria-hidden="true">
          {text}
        </span>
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
