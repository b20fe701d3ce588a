import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../host/tools/Confirm";
import { say, tongue } from "../lang/say";
import { Pending } from "../screens/Page";
import type { Answer } from "../ui/useAnswer";

interface ListProps<T, Item> {
  answer: Answer<T>;
  items(value: T): Item[];
  empty: string;
  children(item: Item): ComponentChildren;
}

export function List<T, Item>({ answer: { value, error }, items, empty, children }: ListProps<T, Item>) {
  if (!value) return <Pending error={error} />;
  const all = items(value);
  return all.length ? <ul class="cases">{all.map(children)}</ul> : <p class="vacancy">{empty}</p>;
}

/** One entry of a list: what it is, and what can be done about it. */
export function Case({ tools, children }: { tools?: ComponentChildren; children: ComponentChildren }) {
  return (
    <li>
      <div>{children}</div>
      {tools && <div class="row">{tools}</div>}
    </li>
  );
}

/** A button that asks first. */
export function Risky({ label, warning, onConfirm }: { label: string; warning: string; onConfirm(): void }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="danger small" onClick={() => setAsking(true)}>
        {label}
      </button>
      {asking && (
        <Confirm
          title={say("common.actionQuestion", { action: label })}
          action={label}
          onConfirm={onConfirm}
          onClose={() => setAsking(false)}
        >
          {warning}
        </Confirm>
      )}
    </>
  );
}

export function TextField({
  label,
  value,
  onInput,
  ...limits
}: {
  label: string;
  value: string;
  onInput(text: string): void;
  maxLength: number;
  required?: boolean;
}) {
  return (
    <label class="field grow">
      <span class="eyebrow">{label}</span>
      <input {...limits} dir="auto" value={value} onInput={(event) => onInput(event.currentTarget.value)} />
    </label>
  );
}

const UNITS = { second: 1, minute: 60, hour: 3600, day: 86_400 };
type Unit = keyof typeof UNITS;

export interface Span {
  amount: number;
  /** None is for good. */
  unit?: Unit;
}

export const secondsOf = ({ amount, unit }: Span) => (unit ? Math.round(amount * UNITS[unit]) : 0);

const unitName = (unit: Unit, amount: number) =>
  new Intl.NumberFormat(tongue().tag, { style: "unit", unit, unitDisplay: "long" })
    .formatToParts(amount)
    .find(({ type }) => type === "unit")?.value;

export function SpanField({
  label,
  value,
  endless,
  onChange,
}: {
  label: string;
  value: Span;
  endless?: boolean;
  onChange(span: Span): void;
}) {
  return (
    <fieldset class="field span-field">
      <legend>{label}</legend>
      <div class="row">
        <input
          type="number"
          aria-label={say("admin.amount")}
          min={1}
          required
          disabled={!value.unit}
          value={Number.isNaN(value.amount) ? "" : value.amount}
          onInput={(event) => onChange({ ...value, amount: event.currentTarget.valueAsNumber })}
        />
        <select
          aria-label={say("admin.unit")}
          value={value.unit ?? ""}
          onChange={(event) => onChange({ ...value, unit: (event.currentTarget.value as Unit) || undefined })}
        >
          {(Object.keys(UNITS) as Unit[]).map((unit) => (
            <option key={unit} value={unit}>
              {unitName(unit, value.amount || 2)}
            </option>
          ))}
          {endless && <option value="">{say("admin.forGood")}</option>}
        </select>
      </div>
    </fieldset>
  );
}
