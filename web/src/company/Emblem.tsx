import { Mosaic } from "../ui/Mosaic";
import "./company.css";

const PIECES = ["TTT .T.", ".SS SS.", "ZZ. .ZZ", "J.. JJJ", "..L LLL", "OO OO", "IIII"];

/** A piece that stands for a player, and is always the same one. */
export function Emblem({ id }: { id: string }) {
  const cells = PIECES[Number.parseInt(id.slice(0, 6), 16) % PIECES.length] ?? "A";
  return (
    <span class="emblem">
      <Mosaic cells={cells} />
    </span>
  );
}
