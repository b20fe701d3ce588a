import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Entrant } from "../net/wire";
import { type Column, FigureTable } from "../screens/game/FigureTable";
import { Name } from "./Name";

/** A table of up to this many is shown whole. A longer one starts as its top, and the visitor's own row. */
const MAX_WHOLE = 8;
const TOP = 5;

interface Props<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  note(row: Row): string;
  me?: string;
}

/** The figures of a match or of a round. */
export function Players<Row extends Entrant & { place: number }>({ rows, note, ...table }: Props<Row>) {
  const [whole, setWhole] = useState(false);
  const long = rows.length > MAX_WHOLE;
  return (
    <>
      <FigureTable
        {...table}
        rows={rows.filter(({ id }, i) => whole || !long || i < TOP || id === table.me)}
        who={(row) => (
          <>
            <Name player={row} me={table.me} /> <small>{note(row)}</small>
          </>
        )}
      />
      {long && (
        <button type="button" class="quiet" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? say("match.showOnlyTop") : say("match.showAllCountPlayers", { count: rows.length })}
        </button>
      )}
    </>
  );
}
