import { useLayoutEffect, useState } from "preact/hooks";
import { say } from "../../lang/say";
import type { Setting } from "../../net/wire";
import { Option } from "../tools/Option";
import { parseAmount, scaleOf, unitFor } from "./scale";
import { choiceLabel, hintOf, inWords, type Value } from "./wording";

interface Props {
  setting: Setting;
  value: Value;
  /** The preset's value, for a rule. */
  usual?: Value;
  /** Why the server refused the last change. */
  refusal?: string;
  /** Without it, the value is only shown. */
  onChange?(value: Value): void;
}

/** One setting, with the control that suits its type. */
export function Field({ setting, value, usual = value, refusal, onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const settle = () => {
    setTyped(undefined);
    setProblem(undefined);
  };
  // Any later, and it would wipe what has been typed since.
  useLayoutEffect(settle, [value]);

  function commit(text: string) {
    const parsed = parseAmount(setting, text);
    if ("problem" in parsed) return setProblem(parsed.problem);
    if (parsed.value === value) settle();
    setProblem(undefined);
    onChange?.(parsed.value);
  }

  const hint =
    usual === value ? (
      hintOf(setting)
    ) : (
      <span class="changed">{say("rules.changedFrom", { value: inWords(setting, usual) })}</span>
    );
  return (
    <Option label={say(`rules.label.${setting.name}`)} hint={hint} problem={problem ?? refusal}>
      {(control) => {
        if (!onChange) return <output id={control.id}>{inWords(setting, value)}</output>;
        if (typeof value === "boolean") {
          return (
            <input
              {...control}
              type="checkbox"
              checked={value}
              onChange={(event) => onChange(event.currentTarget.checked)}
            />
          );
        }
        if (typeof value === "string") {
          return (
            <select
              {...control}
              value={value}
              onChange={(event) => onChange(event.currentTarget.value as Value)}
            >
              {setting.choices?.map((choice) => (
                <option key={choice} value={choice}>
                  {choiceLabel(setting, choice)}
                </option>
              ))}
            </select>
          );
        }
        const scale = scaleOf(setting);
        const shown = typed ?? scale.show(value);
        return (
          <div class="amount">
            <input
              {...control}
              aria-describedby={`${control.id}-unit ${control["aria-describedby"]}`}
              inputMode="decimal"
              autocomplete="off"
              value={shown}
              onInput={(event) => setTyped(event.currentTarget.value)}
              onChange={(event) => commit(event.currentTarget.value)}
            />
            <span id={`${control.id}-unit`}>{unitFor(setting, Number(shown))}</span>
          </div>
        );
      }}
    </Option>
  );
}
