import type { Standing } from "../../net/wire";
import { count, duration, perMinute, perSecond } from "../format";
import "./standings.css";

const COLUMNS: [heading: string, value: (standing: Standing) => string | number][] = [
  ["Pieces/s", (s) => perSecond(s.pieces, s.ticks)],
  ["Attack/min", (s) => perMinute(s.attack, s.ticks)],
  ["Lines", (s) => s.lines],
  ["Sent", (s) => s.sent],
  ["Time", (s) => duration(s.ticks)],
];

function fate({ end, knocked_out_by, knockouts, team }: Standing, all: Standing[]): string {
  const rival = all.find(({ seat }) => seat === knocked_out_by);
  const how =
    end === "forfeit" ? "Left" : rival ? `Knocked out by ${rival.name}` : end ? "Topped out" : "Survived";
  return [team && `Team ${team}`, how, knockouts && count(knockouts, "knockout")].filter(Boolean).join(" · ");
}

export function Standings({ standings, me }: { standings: Standing[]; me?: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long table must scroll by keyboard
    <section class="standings" aria-label="Standings" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>#</th>
            <th>Player</th>
            {COLUMNS.map(([heading]) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((standing) => (
            <tr key={standing.seat} aria-current={standing.id === me}>
              <td>{standing.place}</td>
              <th scope="row">
                <bdi>{standing.name}</bdi> <small>{fate(standing, standings)}</small>
              </th>
              {COLUMNS.map(([heading, value]) => (
                <td key={heading} data-heading={heading}>
                  {value(standing)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
