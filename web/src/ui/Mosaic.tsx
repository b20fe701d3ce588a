import { ACCENT, PALETTES } from "../draw/theme";
import { LETTERS } from "../engine/state";
import { prefs } from "../prefs/prefs";
import "./mosaic.css";

function colorOf(cell: string): string | undefined {
  const palette = prefs.value.colorBlind ? PALETTES.colorBlind : PALETTES.usual;
  return /a/i.test(cell) ? ACCENT : palette[LETTERS.indexOf(cell.toUpperCase())];
}

/**
 * A picture made of cells. Rows run from the top and are parted by spaces. A piece's letter or G is a cell of
 * that colour, # one of the text's, A one of the accent's, and a lower-case letter is an outline.
 */
export function Mosaic({ cells, label }: { cells: string; label?: string }) {
  const rows = cells.trim().split(/\s+/);
  return (
    <svg
      class="mosaic"
      viewBox={`0 0 ${10 * (rows[0]?.length ?? 0)} ${10 * rows.length}`}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {rows.map((row, y) =>
        [...row].map(
          (cell, x) =>
            cell !== "." && (
              <rect
                key={x}
                style={{ color: colorOf(cell) }}
                class={/[a-z]/.test(cell) ? "outline" : undefined}
                x={10 * x + 0.5}
                y={10 * y + 0.5}
                width="9"
                height="9"
                rx="1.5"
              />
            ),
        ),
      )}
    </svg>
  );
}
