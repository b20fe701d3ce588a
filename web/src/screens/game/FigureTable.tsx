import type { ComponentChildren } from "preact";
import type { Entrant } from "../../net/wire";
import "./standings.css";
import { say } from "../../lang/say";

export type Column<Row> = readonly [heading: string, value: (row: Row) => string | number];

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  /** What stands beside a row's place. */
  who(row: Row): ComponentChildren;
  me?: string;
}

/** Players in the order of their places, each with their figures. A place of 0 is none. */
export function FigureTable<Row extends Entrant & { place: number }>(props: Props<Row>) {
  const { label, rows, columns, who, me } = props;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long table must scroll by keyboard
    <section class="standings" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>#</th>
            <th>{say("game.player")}</th>
            {columns.map(([heading]) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.seat} aria-current={row.id === me}>
              <td>{row.place || "–"}</td>
              <th scope="row">{who(row)}</th>
              {columns.map(([heading, value]) => (
                <td key={heading} data-heading={heading}>
                  {value(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
