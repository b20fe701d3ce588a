// The words for what the schema lists. A group or a choice that has none here is still shown, by its name.

import { say, sayIfAny } from "../../lang/say";
import type { Setting, Settings } from "../../net/wire";
import { capitalize } from "../../screens/format";
import { scaleOf, withUnit } from "./scale";

export type Value = Settings[keyof Settings];

export const hintOf = ({ name }: Setting) => sayIfAny(`rules.hint.${name}`);

export const groupLabel = (group: string) => sayIfAny(`rules.group.${group}`) ?? group;

export function choiceLabel({ name }: Setting, choice: string): string {
  const member = `${name}.${choice}`;
  return sayIfAny(`rules.choice.${member}`) ?? capitalize(choice);
}

/** A value in words, with its unit. */
export function inWords(setting: Setting, value: Value): string {
  if (typeof value === "boolean") return value ? say("common.on") : say("rules.off");
  if (typeof value === "string") return choiceLabel(setting, value);
  return withUnit(setting, scaleOf(setting).show(value));
}
