// engine.Rules.Tables has no Go type to generate this from. The twin engine's test holds the two equal.

export type Point = readonly [x: number, y: number];

/** The tables that the server sends with the rules. Kicks are indexed by the rotation before and after. */
export interface Tables {
  kicks: Point[][][];
  kicks_i: Point[][][];
  level_gravity: number[];
  base_attack: number[][];
  combo_bonus: number[];
  combo_floor: number[];
  clear_points: number[][];
  perfect_points: number[];
}
