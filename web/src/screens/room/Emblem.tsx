import type { Entrant } from "../../net/wire";
import { Mosaic } from "../../ui/Mosaic";

const PIECES = ["J.. JJJ", "..L LLL", ".T. TTT", "OO OO", ".SS SS.", "ZZ. .ZZ"];

/** Each seat, or each team, has a piece for its emblem. */
export function Emblem({ player: { seat, team } }: { player: Entrant }) {
  return <Mosaic cells={PIECES[(team ? team - 1 : seat) % PIECES.length] as string} />;
}
