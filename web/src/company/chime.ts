import { sound } from "../sound/synth";

const RISING_HZ = [523, 784, 1047, 784, 1047];

/** Says that somebody wants to play. */
export const chime = () =>
  sound(RISING_HZ.map((hz, i) => ({ hz, delay: 0.11 * i, length: 0.5, gain: 0.3, wave: "triangle" })));
