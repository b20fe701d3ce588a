import { say } from "../lang/say";
import type { StoredMatch } from "../net/wire";
import { versusColumns } from "./columns";
import { Players } from "./Players";
import { ranking } from "./sides";

/** Each player's figures over the whole match. Without a round, it only says who took part. */
export function Totals({ match, me }: { match: StoredMatch; me?: string }) {
  const played = match.rounds.length > 0;
  const title = played ? say("match.wholeMatch") : say("match.players");
  return (
    <section class="stack">
      <h2>{title}</h2>
      <div class="panel sheet">
        <Players
          label={say("match.titleFigures", { title })}
          rows={ranking(match).map((player) => ({ ...player, ...player.figures }))}
          columns={played ? versusColumns() : []}
          note={({ team, wins }) =>
            `${team ? `${say("common.team", { team })} · ` : ""}${say("common.winCount", { count: wins })}`
          }
          me={me}
        />
      </div>
    </section>
  );
}
