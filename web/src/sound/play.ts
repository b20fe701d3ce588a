import { tune } from "./notes";
import { sound } from "./synth";

const TUNES = {
  win: tune([5, 7, 8, 10, 8, 10, 12], 0.11, 0.7, 0.3),
  lose: tune([4, 2, 1, -1], 0.19, 0.7, 0.28),
  join: tune([5, 8], 0.08, 0.3, 0.22),
  chat: tune([9], 0, 0.16, 0.14),
};

/** Plays a tune at the preferred volume. */
export function play(name: keyof typeof TUNES): void {
  sound(TUNES[name]);
}
