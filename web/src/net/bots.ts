import { sayIfAny } from "../lang/say";

/** The server names a bot by an English word for its level, and a number if there are several. */
export function shownName({ name, bot }: { name: string; bot?: number }): string {
  const word = bot && sayIfAny(`common.botName.${bot}`);
  return word ? name.replace(/^\S+/, word) : name;
}

/** For `JSON.parse`: renames the bots wherever a message lists players. */
export function renameBots(_: string, value: { name: string; bot?: number } | null) {
  return value?.bot && value.name ? { ...value, name: shownName(value) } : value;
}
