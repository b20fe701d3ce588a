import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import "./tools.css";

/** The attributes that tie a control to its label, hint and problem. */
export interface Labelled {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface Props {
  label: string;
  hint?: ComponentChildren;
  problem?: string;
  children(control: Labelled): ComponentChildren;
}

/** A row of a form: a label and a hint, the control beside them, and any problem below. */
export function Option({ label, hint, problem, children }: Props) {
  const id = useId();
  return (
    <div class="option">
      <div>
        <label for={id}>{label}</label>
        <small id={`${id}-hint`}>{hint}</small>
      </div>
      {children({ id, "aria-describedby": `${id}-hint ${id}-problem`, "aria-invalid": !!problem })}
      <p id={`${id}-problem`} class="error" aria-live="polite">
        {problem}
      </p>
    </div>
  );
}
