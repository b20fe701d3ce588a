import { useState } from "preact/hooks";
import { say } from "../lang/say";
import { getRound } from "../net/history";
import type { StoredMatch } from "../net/wire";
import { FigureTable } from "../screens/game/FigureTable";
import { Standings } from "../screens/game/Standings";
import { useAnswer } from "../ui/useAnswer";
import { versusColumns } from "./columns";
import { ranking } from "./sides";
import { named } from "./wording";

interface Props {
  match: StoredMatch;
  me?: string;
  token?: string;
}

/** The figures on a result screen: the whole match's, or those of a round that is picked. */
export function MatchFigures({ match, me, token }: Props) {
  const [picked, pick] = useState("");
  const { value: round, error } = useAnswer(async () => (picked ? getRound(picked, token) : null), [picked]);
  return (
    <div class="match-figures">
      <select
        aria-label={say("match.figuresOf")}
        value={picked}
        onChange={(event) => pick(event.currentTarget.value)}
      >
        <option value="">{say("match.wholeMatch")}</option>
        {match.rounds.map((id, i) => (
          <option key={id} value={id}>
            {say("match.roundNumber", { number: i + 1 })}
          </option>
        ))}
      </select>
      {error && <p class="error">{error.message}</p>}
      {round ? (
        <Standings standings={round.standings.map(named)} me={me} />
      ) : (
        <FigureTable
          label={say("match.wholeMatchFigures")}
          rows={ranking(match).map((player) => ({ ...named(player), ...player.figures }))}
          columns={versusColumns()}
          who={({ name }) => <bdi>{name}</bdi>}
          me={me}
        />
      )}
    </div>
  );
}
