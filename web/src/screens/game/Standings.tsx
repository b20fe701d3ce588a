import type { End, Standing } from "../../net/wire";
import { count, duration } from "../format";
import { type Column, FigureTable } from "./FigureTable";
import { RATES } from "./rates";

const COLUMNS: Column<Standing>[] = [
  ...RATES,
  ["Lines", (s) => s.lines],
  ["Sent", (s) => s.sent],
  ["Time", (s) => duration(s.ticks)],
];

const FATES: Partial<Record<End, string>> = { "": "Survived", forfeit: "Left", finished: "Finished" };

/** How a player's round ended, in a few words. */
export function fate({ end, knocked_out_by, knockouts, team, bot }: Standing, all: Standing[]): string {
  const rival = all.find(({ seat }) => seat === knocked_out_by);
  const own = bot && end === "forfeit" ? "Stopped" : FATES[end];
  const how = own ?? (rival ? `Knocked out by ${rival.name}` : "Topped out");
  return [team && `Team ${team}`, how, knockouts && count(knockouts, "knockout")].filter(Boolean).join(" · ");
}

export function Standings({ standings, me }: { standings: Standing[]; me?: string }) {
  return (
    <FigureTable
      label="Standings"
      rows={standings}
      columns={COLUMNS}
      who={(standing) => (
        <>
          <bdi>{standing.name}</bdi> <small>{fate(standing, standings)}</small>
        </>
      )}
      me={me}
    />
  );
}
