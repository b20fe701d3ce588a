import { TICK_RATE } from "../engine/state";

/** A place in a replay, and whose board is followed there. */
export interface Moment {
  tick?: number;
  seat?: number;
}

/** The query of a link to a moment. Its time is in seconds, and exact enough to name the tick. */
export const formatMoment = ({ tick, seat }: Required<Moment>) =>
  `?t=${Number((tick / TICK_RATE).toFixed(2))}&seat=${seat}`;

/** Leaves out what is missing or is no number. */
export function parseMoment(query: string): Moment {
  const [seconds, seat] = ["t", "seat"].map((name) => {
    const value = Number.parseFloat(new URLSearchParams(query).get(name) ?? "");
    return Number.isFinite(value) ? value : undefined;
  });
  return { tick: seconds && Math.round(seconds * TICK_RATE), seat };
}
