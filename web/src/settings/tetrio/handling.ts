// The "handling" section of a TETR.IO settings file.

import { say } from "../../lang/say";
import { FIELDS, type Prefs } from "../../prefs/schema";
import { longest, parseDecimal, type TimeName, timeFrom } from "../times";
import { quote, type Reading } from "./reading";

type Reader = (value: unknown, path: string) => Partial<Prefs>;

/** The far end of the soft drop's slider, which stands for instant. */
const INSTANT = 41;

/** The game saves some sliders' numbers as text. */
const numberOf = (value: unknown) =>
  typeof value === "number" ? value : typeof value === "string" ? parseDecimal(value) : Number.NaN;

const frames =
  (name: TimeName): Reader =>
  (value, path) => {
    const ms = timeFrom(name, numberOf(value), "frames");
    if (ms === undefined) {
      throw new Error(
        say("files.pathMustBeFrom", { path, longest: longest(name, "frames"), value: quote(value) }),
      );
    }
    return { [name]: ms };
  };

const softDrop: Reader = (value, path) => {
  const factor = numberOf(value);
  const { min, max } = FIELDS.softDrop;
  if (factor === INSTANT) return { softDrop: "instant" };
  if (factor >= min && factor <= max) return { softDrop: factor };
  throw new Error(say("files.softDropRange", { path, min, max, instant: INSTANT, value: quote(value) }));
};

const asItIs =
  (name: keyof Prefs): Reader =>
  (value, path) => ({ [name]: FIELDS[name].read(value, path) });

const READERS = new Map([
  ["das", frames("das")],
  ["arr", frames("arr")],
  ["dcd", frames("dasCut")],
  ["sdf", softDrop],
  ["safelock", asItIs("safeLock")],
  ["cancel", asItIs("dasCancel")],
  ["irs", asItIs("earlyTurn")],
  ["ihs", asItIs("earlyHold")],
]);

export function readHandling(section: Record<string, unknown>): Reading {
  const reading: Reading = { changes: {}, leftOut: [] };
  for (const [name, value] of Object.entries(section)) {
    const path = `handling.${name}`;
    const read = READERS.get(name);
    if (read) Object.assign(reading.changes, read(value, path));
    else if (value)
      reading.leftOut.push(name === "may20g" ? say("files.preferringSoftDropOver") : quote(path));
  }
  return reading;
}

/** TETR.IO multiplies a gravity of at least 0.05 rows a tick, and a match here starts at 0.02. */
const SOFT_DROP_RATIO = 2.5;
/** Up to this factor, our least speed of 20 rows a second makes up for that. */
const SLOW_SOFT_DROP = 6;

/** The number is taken as it is, so the player is told if it will feel slower. */
export function softDropAdvice({ softDrop }: Partial<Prefs>): string | undefined {
  if (typeof softDrop !== "number" || softDrop <= SLOW_SOFT_DROP) return;
  const equal = Math.round(softDrop * SOFT_DROP_RATIO);
  const { max } = FIELDS.softDrop;
  if (equal <= max) return say("files.softDropMatched", { softDrop, equal });
  return say("files.softDropUnmatched", { softDrop, max });
}
