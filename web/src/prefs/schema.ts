// Each preference, declared once with its default and its range, for the file format and the form alike.

import { say } from "../lang/say";
import {
  type Bindings,
  bind,
  COMMANDS,
  type Command,
  DEFAULT_KEYS,
  DEFAULT_PAD,
  KEY_INPUT,
  MAX_INPUTS_PER_COMMAND,
  PAD_INPUT,
} from "./bindings";
import { isObject } from "./storage";

interface Field<T> {
  readonly initial: T;
  /** Returns the value, or throws an Error that says what is wrong with it. */
  read(value: unknown, name: string): T;
}

function range<Word extends string = never>(min: number, max: number, initial: number, word?: Word) {
  return {
    min,
    max,
    initial: initial as number | Word,
    read(value: unknown, name: string): number | Word {
      if (typeof value === "number" && value >= min && value <= max) return value;
      if (word && value === word) return word;
      throw new Error(
        word
          ? say("files.mustBeNumberOr", { name, min, max, word })
          : say("files.mustBeNumber", { name, min, max }),
      );
    },
  };
}

/** The first option is the default. */
function choice<const T>(initial: T, ...others: T[]): Field<T> {
  const options = [initial, ...others];
  return {
    initial,
    read(value, name) {
      if (options.includes(value as T)) return value as T;
      const written = options.map((option) => JSON.stringify(option));
      throw new Error(
        say("files.mustBeOneOf", {
          name,
          choices: written.reduce((one, other) => say("files.either", { one, other })),
        }),
      );
    },
  };
}

/** A command that is left out keeps those of its default inputs that no other command has taken. */
function bindings(initial: Bindings, pattern: RegExp, device: "keys" | "pad"): Field<Bindings> {
  return {
    initial,
    read(value, name) {
      if (!isObject(value)) throw new Error(say("files.nameMustBeObject", { name }));
      const given = COMMANDS.filter((command) => command in value);
      const owners = new Map<string, Command>();
      let result = { ...initial, ...Object.fromEntries(given.map((command) => [command, []])) };
      for (const command of given) {
        const inputs = value[command];
        const path = `"${name}.${command}"`;
        if (!Array.isArray(inputs) || inputs.length > MAX_INPUTS_PER_COMMAND) {
          throw new Error(say("files.tooManyInputs", { path, max: MAX_INPUTS_PER_COMMAND, device }));
        }
        for (const input of inputs) {
          if (typeof input !== "string" || !pattern.test(input)) {
            throw new Error(
              say("files.cannotBeBound", { path, input: JSON.stringify(input).slice(0, 40), device }),
            );
          }
          const owner = owners.get(input);
          if (owner) throw new Error(say("files.pathInputIsAlready", { path, input, owner }));
          owners.set(input, command);
          result = bind(result, command, input);
        }
      }
      return result;
    },
  };
}

export const FIGURE_NAMES = ["pps", "apm", "app", "vs", "spike", "finesse", "sent", "time"] as const;
export type FigureName = (typeof FIGURE_NAMES)[number];

export const SKINS = ["gloss", "flat", "neon"] as const;
export type Skin = (typeof SKINS)[number];

/** As many as fit under the hold and the call-outs. */
export const MAX_FIGURES = 5;

/** A language's tag. One that is not offered here leaves the choice to the browser, as "auto" does. */
const language: Field<string> = {
  initial: "auto",
  read(value, name) {
    if (typeof value === "string" && /^[a-z\d-]{2,35}$/i.test(value)) return value;
    throw new Error(say("files.mustBeLanguage", { name }));
  },
};

const figures: Field<readonly FigureName[]> = {
  initial: ["pps", "apm", "sent", "time"],
  read(value, name) {
    if (!Array.isArray(value) || value.length > MAX_FIGURES) {
      throw new Error(say("files.nameMustBeList", { name, max: MAX_FIGURES }));
    }
    return [...new Set(value)].map((figure) => choice(...FIGURE_NAMES).read(figure, name));
  },
};

export const FIELDS = {
  /** Milliseconds before a held direction repeats. */
  das: range(0, 333, 167),
  /** Milliseconds between repeats; 0 goes straight to the wall. */
  arr: range(0, 83, 33),
  /** A multiple of gravity. */
  softDrop: range(5, 40, 20, "instant"),
  /** Milliseconds that repeat pauses after a turn or a spawn. */
  dasCut: range(0, 333, 0),
  /** Whether a change of direction drops the charge. */
  dasCancel: choice(false, true),
  /** Whether a hard drop is ignored just after a piece locked by itself. */
  safeLock: choice(true, false),
  /** What acts on a new piece at once: a key that was tapped before it came, or one that is held. */
  earlyTurn: choice("off", "tap", "hold"),
  earlyHold: choice("off", "tap", "hold"),
  /** Whether rates and players' abbreviations are shown at all. A newcomer gets plain words. */
  showFigures: choice(false, true),
  /** Those beside a board in a match, and one more for a solo game. */
  figures,
  soloFigure: choice("none", ...FIGURE_NAMES),
  keys: bindings(DEFAULT_KEYS, KEY_INPUT, "keys"),
  pad: bindings(DEFAULT_PAD, PAD_INPUT, "pad"),
  touch: choice("gestures", "buttons"),
  haptics: choice(true, false),
  volume: range(0, 1, 0.5),
  /** Shares of the volume. */
  moveVolume: range(0, 1, 1),
  clearVolume: range(0, 1, 1),
  alertVolume: range(0, 1, 1),
  blockSkin: choice(...SKINS),
  ghostStrength: range(0, 1, 0.75),
  gridStrength: range(0, 1, 0.5),
  /** How strongly things flash, shake and fly. */
  effects: range(0, 1, 1),
  colorBlind: choice(false, true),
  reducedMotion: choice("system", "on", "off"),
  language,
};

export type Prefs = { readonly [Name in keyof typeof FIELDS]: (typeof FIELDS)[Name]["initial"] };

/**
 * Builds preferences from untrusted values. An absent one takes its default, and so does a bad one, after
 * it has been reported. Unknown names are skipped, since a later release may have added them.
 */
export function readPrefs(given: Record<string, unknown>, onFault?: (fault: unknown) => void): Prefs {
  // Settings that were saved before figures had a switch belong to somebody who is used to seeing them.
  const values: typeof given = "version" in given ? { showFigures: true, ...given } : given;
  const entries = Object.entries(FIELDS).map(([name, field]) => {
    try {
      return [name, name in values ? field.read(values[name], name) : field.initial];
    } catch (fault) {
      onFault?.(fault);
      return [name, field.initial];
    }
  });
  return Object.fromEntries(entries);
}

export const DEFAULT_PREFS = readPrefs({});
