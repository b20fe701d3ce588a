// What each event sounds like. The tunes keep to one pentatonic scale, so whatever overlaps is in harmony.
import { BIG, mightOfRows } from "../draw/might";
import type { Happening } from "../draw/story";
import { countLines } from "../engine/board";
import type { Lock } from "../engine/state";
import type { Channel, Note } from "./synth";

const MIDDLE_C = 261.63;
const SCALE = [0, 2, 4, 7, 9];
/** How far up the scale a combo and a chain can take a clear. */
const MAX_CLIMB = 10;

function pitch(step: number): number {
  const octave = Math.floor(step / SCALE.length);
  return MIDDLE_C * 2 ** (octave + (SCALE[step - octave * SCALE.length] ?? 0) / 12);
}

/** Steps of the scale, one after another. */
export const tune = (steps: number[], gap: number, length: number, gain: number): Note[] =>
  steps.map((step, i) => ({ hz: pitch(step), delay: i * gap, length, gain, wave: "triangle" }));

const on = (channel: Channel, notes: Note[]) => notes.map((note) => ({ ...note, channel }));

/** The weight under a big attack: deeper, longer and louder with its might. The saw carries it on a phone. */
function hit(might: number): Note[] {
  if (might < BIG) return [];
  return [
    { hz: 150 - 50 * might, to: 32, length: 0.3 + 0.6 * might, gain: 0.45 + 0.55 * might },
    { hz: pitch(-5), to: pitch(-10), length: 0.25 + 0.6 * might, gain: 0.3 * might, wave: "sawtooth" },
  ];
}

function clearNotes(lock: Lock, chain: number, might: number): Note[] {
  const lines = countLines(lock.cleared);
  const root = 5 + Math.min(lock.combo + (lock.back_to_back ? chain : 0), MAX_CLIMB);
  const chord = [0, 2, 3, 5].slice(0, lines).map((step) => root + step);
  const notes = [...tune(chord, 0.04, 0.35 + lines * 0.1 + might * 0.5, 0.3), ...hit(might)];
  if (might >= 2 * BIG) notes.push(...tune([root, root + 3, root + 5], 0, 0.4 + might, 0.16 * might));
  if (lock.spin !== "none") notes.push({ hz: pitch(3), to: pitch(13), length: 0.3, gain: 0.25 });
  if (lock.surge) notes.push(...tune([0, 5, 10], 0.09, 0.6, 0.4));
  if (lock.perfect) notes.push(...tune([5, 7, 8, 10, 12, 13, 15], 0.075, 0.9, 0.22));
  return notes;
}

/** `might` is that of the board's latest lock. */
export function notesOf(happening: Happening, might = 0): Note[] {
  switch (happening.type) {
    case "move":
      return on("moveVolume", [{ hz: 520, length: 0.035, gain: 0.1, wave: "triangle" }]);
    case "turn":
      return on("moveVolume", [{ hz: 620, to: 880, length: 0.06, gain: 0.13, wave: "triangle" }]);
    case "hold":
      return on("moveVolume", tune([3, 0], 0.04, 0.12, 0.18));
    case "lock": {
      const { lock, chain, fell, rose } = happening;
      const thud: Note[] = [
        fell > 1
          ? { hz: 190, to: 55, length: 0.16, gain: 0.6 }
          : { hz: 220, to: 150, length: 0.09, gain: 0.35 },
        { hz: 900, to: 300, length: 0.035, gain: 0.12, wave: "triangle" },
      ];
      const rumble: Note[] = rose
        ? [{ hz: 60, to: 120, length: 0.3 + mightOfRows(rose) / 2, gain: 0.25, wave: "sawtooth" }]
        : [];
      return [...on("moveVolume", thud), ...on("clearVolume", clearNotes(lock, chain, might)), ...rumble];
    }
    case "attack": {
      const size = mightOfRows(happening.rows);
      return on("clearVolume", [
        { hz: 700, to: 1700 + 1500 * size, length: 0.25 + 0.3 * size, gain: 0.05 + 0.12 * size, delay: 0.05 },
      ]);
    }
    case "incoming": {
      const size = mightOfRows(happening.rows);
      const alarms = Array.from({ length: 1 + Math.floor(size / BIG) }, () => [-1, -2]).flat();
      return [...tune(alarms, 0.08, 0.16, 0.3), ...hit(size * 0.75)];
    }
    case "out":
      return [{ hz: 330, to: 50, length: 0.8, gain: 0.45, wave: "triangle" }];
    case "finish":
      return tune([5, 10], 0, 0.6, 0.25);
    case "count":
      return happening.count ? tune([3], 0, 0.25, 0.35) : tune([5, 8, 10], 0, 0.7, 0.22);
  }
}
