/** How a round is shown. A player's view of a round without an own seat is the grid. */
export type View =
  { kind: "player" } | { kind: "grid" } | { kind: "follow"; seat: number | "leader" } | { kind: "caster" };
