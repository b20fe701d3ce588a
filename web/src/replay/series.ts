import type { Mark } from "./reel";

/** A game over time, in columns of equal length. */
export interface Series {
  /** The highest that the stack stood in each. */
  heights: number[];
  /** The rows of attack made in each. */
  attacks: number[];
}

export function seriesOf(marks: readonly Mark[], ticks: number, columns: number): Series {
  const locked = Array.from({ length: columns }, (): Mark[] => []);
  for (const mark of marks) {
    locked[Math.min(Math.floor((mark.tick * columns) / Math.max(ticks, 1)), columns - 1)]?.push(mark);
  }
  let standing = 0;
  const heights = locked.map((column) => {
    standing = column.at(-1)?.height ?? standing;
    return column.reduce((highest, { height }) => Math.max(highest, height), standing);
  });
  return { heights, attacks: locked.map((column) => column.reduce((rows, { attack }) => rows + attack, 0)) };
}
