import { say } from "../../lang/say";
import type { End, Standing } from "../../net/wire";
import { duration } from "../format";
import { type Column, FigureTable } from "./FigureTable";
import { rateColumns } from "./rates";

const columns = (): Column<Standing>[] => [
  ...rateColumns(),
  [say("common.lines"), (s) => s.lines],
  [say("common.sent"), (s) => s.sent],
  [say("game.time"), (s) => duration(s.ticks)],
];

const fates = (): Partial<Record<End, string>> => ({
  "": say("game.survived"),
  forfeit: say("game.left"),
  finished: say("game.finished"),
});

/** How a player's round ended, in a few words. */
export function fate({ end, knocked_out_by, knockouts, team, bot }: Standing, all: Standing[]): string {
  const rival = all.find(({ seat }) => seat === knocked_out_by);
  const own = bot && end === "forfeit" ? say("common.stopped") : fates()[end];
  const how = own ?? (rival ? say("game.knockedOutByName", { name: rival.name }) : say("common.toppedOut"));
  return [
    team && say("common.team", { team }),
    how,
    knockouts && say("game.knockoutCount", { count: knockouts }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function Standings({ standings, me }: { standings: Standing[]; me?: string }) {
  return (
    <FigureTable
      label={say("game.standings")}
      rows={standings}
      columns={columns()}
      who={(standing) => (
        <>
          <bdi>{standing.name}</bdi> <small>{fate(standing, standings)}</small>
        </>
      )}
      me={me}
    />
  );
}
