/** How a round is shown. A player's view of a round without an own seat is the grid. */
export type View =
  | { kind: "player" }
  | { kind: "grid" }
  | { kind: "follow"; seat: number | "leader" }
  /** With the seats in `order` from the left, the page around it shows the score. */
  | { kind: "caster"; order?: number[] };
