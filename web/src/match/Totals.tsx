import type { StoredMatch } from "../net/wire";
import { count } from "../screens/format";
import { VERSUS_COLUMNS } from "./columns";
import { Players } from "./Players";
import { ranking } from "./sides";

/** Each player's figures over the whole match. Without a round, it only says who took part. */
export function Totals({ match, me }: { match: StoredMatch; me?: string }) {
  const played = match.rounds.length > 0;
  const title = played ? "Whole match" : "Players";
  return (
    <section class="stack">
      <h2>{title}</h2>
      <div class="panel sheet">
        <Players
          label={`${title}: figures`}
          rows={ranking(match).map((player) => ({ ...player, ...player.figures }))}
          columns={played ? VERSUS_COLUMNS : []}
          note={({ team, wins }) => `${team ? `Team ${team} · ` : ""}${count(wins, "win")}`}
          me={me}
        />
      </div>
    </section>
  );
}
