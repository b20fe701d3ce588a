// What each event sounds like. The tunes keep to one pentatonic scale, so whatever overlaps is in harmony.
import type { Happening } from "../draw/story";
import { countLines } from "../engine/board";
import type { Lock } from "../engine/state";
import type { Note } from "./synth";

const MIDDLE_C = 261.63;
const SCALE = [0, 2, 4, 7, 9];
const MAX_COMBO_STEPS = 8;

function pitch(step: number): number {
  const octave = Math.floor(step / SCALE.length);
  return MIDDLE_C * 2 ** (octave + (SCALE[step - octave * SCALE.length] ?? 0) / 12);
}

/** Steps of the scale, one after another. */
export const tune = (steps: number[], gap: number, length: number, gain: number): Note[] =>
  steps.map((step, i) => ({ hz: pitch(step), delay: i * gap, length, gain, wave: "triangle" }));

function lockNotes(lock: Lock, dropped: boolean): Note[] {
  const lines = countLines(lock.cleared);
  const root = 5 + Math.min(lock.combo, MAX_COMBO_STEPS);
  const chord = [0, 2, 3, 5].slice(0, lines).map((step) => root + step);
  const notes: Note[] = [
    dropped ? { hz: 190, to: 55, length: 0.16, gain: 0.6 } : { hz: 220, to: 150, length: 0.09, gain: 0.35 },
    { hz: 900, to: 300, length: 0.035, gain: 0.12, wave: "triangle" },
    ...tune(chord, 0.04, 0.35 + lines * 0.1, 0.3),
  ];
  if (lock.spin !== "none") notes.push({ hz: pitch(3), to: pitch(13), length: 0.3, gain: 0.25 });
  if (lock.surge) notes.push(...tune([0, 5, 10], 0.09, 0.6, 0.4));
  if (lock.perfect) notes.push(...tune([5, 7, 8, 10, 12, 13, 15], 0.075, 0.9, 0.22));
  return notes;
}

export function notesOf(happening: Happening): Note[] {
  switch (happening.type) {
    case "move":
      return [{ hz: 520, length: 0.035, gain: 0.1, wave: "triangle" }];
    case "turn":
      return [{ hz: 620, to: 880, length: 0.06, gain: 0.13, wave: "triangle" }];
    case "hold":
      return tune([3, 0], 0.04, 0.12, 0.18);
    case "lock": {
      const rumble: Note = { hz: 60, to: 120, length: 0.3, gain: 0.25, wave: "sawtooth" };
      return [...lockNotes(happening.lock, happening.fell > 1), ...(happening.rose ? [rumble] : [])];
    }
    case "attack":
      return [{ hz: 700, to: 1800, length: 0.25, gain: 0.06, delay: 0.05 }];
    case "incoming":
      return tune(happening.rows >= 4 ? [-1, -2, -1, -2] : [-1, -2], 0.08, 0.16, 0.3);
    case "out":
      return [{ hz: 330, to: 50, length: 0.8, gain: 0.45, wave: "triangle" }];
    case "finish":
      return tune([5, 10], 0, 0.6, 0.25);
    case "count":
      return happening.count ? tune([3], 0, 0.25, 0.35) : tune([5, 8, 10], 0, 0.7, 0.22);
  }
}
