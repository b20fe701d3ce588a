// What can be bound, and to what.
import { say } from "../lang/say";

/** What steers a piece. */
export const CONTROLS = ["left", "right", "soft", "hard", "cw", "ccw", "flip", "hold"] as const;
export type Control = (typeof CONTROLS)[number];

/** What works a screen. */
const SHORTCUTS = ["ready", "restart", "pause", "chat", "target"] as const;
export type Shortcut = (typeof SHORTCUTS)[number];

export const COMMANDS = [...CONTROLS, ...SHORTCUTS];
export type Command = Control | Shortcut;

export const commandName = (command: Command) => say(`input.command.${command}`);

/** The inputs of one device for each command. An input has at most one command. */
export type Bindings = Readonly<Record<Command, readonly string[]>>;

export const MAX_INPUTS_PER_COMMAND = 4;

/** A key is named by its `KeyboardEvent.code`. Tab is kept for moving the focus. */
export const KEY_INPUT = /^(?!Tab$|Unidentified$)[A-Z][A-Za-z0-9]{1,23}$/;

/** A gamepad's input is a button, or one half of an axis. */
export const PAD_INPUT = /^(Button\d{1,2}|Axis\d{1,2}[+-])$/;

export const DEFAULT_KEYS: Bindings = {
  left: ["ArrowLeft"],
  right: ["ArrowRight"],
  soft: ["ArrowDown"],
  hard: ["Space"],
  cw: ["ArrowUp", "KeyX"],
  ccw: ["KeyZ"],
  flip: ["KeyA"],
  hold: ["KeyC", "ShiftLeft"],
  ready: ["Enter"],
  restart: ["KeyR"],
  pause: ["Escape", "KeyP"],
  chat: ["KeyT"],
  target: ["KeyV"],
};

/** The stick has no hard drop, which a thumb rolling from left to right would set off. */
export const DEFAULT_PAD: Bindings = {
  left: ["Button14", "Axis0-"],
  right: ["Button15", "Axis0+"],
  soft: ["Button13", "Axis1+"],
  hard: ["Button12", "Button3"],
  cw: ["Button1"],
  ccw: ["Button0"],
  flip: ["Button2"],
  hold: ["Button4", "Button5"],
  ready: ["Button9"],
  restart: ["Button11"],
  pause: ["Button8"],
  chat: [],
  target: ["Button6"],
};

export function commandOf(bindings: Bindings, input: string): Command | undefined {
  return COMMANDS.find((command) => bindings[command].includes(input));
}

export function controlOf(bindings: Bindings, input: string): Control | undefined {
  return CONTROLS.find((control) => bindings[control].includes(input));
}

export function unbind(bindings: Bindings, input: string): Bindings {
  const command = commandOf(bindings, input);
  return command ? { ...bindings, [command]: bindings[command].filter((i) => i !== input) } : bindings;
}

/** Gives an input to a command, taking it from any other. */
export function bind(bindings: Bindings, command: Command, input: string): Bindings {
  const rest = unbind(bindings, input);
  return { ...rest, [command]: [...rest[command], input] };
}
