import { Mosaic } from "./Mosaic";

/** The last letter is a piece that has yet to land. */
const WORD = `
  ..........................A..
  ###.###.#...#.###.###.#...A..
  #.#.#.#.#...#.#...#.#.#...A..
  ##..#.#.#.#.#.##..###.#...A..
  #.#.#.#.#.#.#.#...#.#.#...AAA
  #.#.###.#####.#...#.#.###.aaa`;

export function Logo() {
  return (
    <span class="logo">
      <Mosaic cells={WORD} label="Rowfall" />
    </span>
  );
}
