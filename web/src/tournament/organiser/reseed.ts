import type { Holder } from "../data/holder";
import type { Known } from "../data/known";

/** Gives an entrant a seed, from 1. The others keep their order. */
export function reseed(t: Known, organiser: Holder, entrant: string, seed: number) {
  const order = t.entrants.map(({ id }) => id).filter((id) => id !== entrant);
  order.splice(Math.max(seed - 1, 0), 0, entrant);
  return organiser.attempt("/seeding", { by: "hand", order });
}
