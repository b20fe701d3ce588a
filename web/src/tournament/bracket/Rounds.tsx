import { useState } from "preact/hooks";
import { IconButton } from "../../ui/Icon";
import { eliminates } from "../data/known";
import { MatchCard, type Showing } from "./MatchCard";
import { StageHead } from "./StageHead";
import { isContest } from "./tree";
import "./bracket.css";
import { say } from "../../lang/say";
import { stageTitle } from "../stages";

/** The matches of one round at a time. Until one is picked, it is the first that is still open. */
export function Rounds(showing: Showing) {
  const { t } = showing;
  const [picked, setPicked] = useState<string>();
  // In a Swiss round or a round robin, who sits out is worth knowing.
  const listed = t.matches.filter((match) => !eliminates(t) || isContest(match));
  const used = new Set(listed.map(({ stage }) => stage));
  const stages = t.stages.filter(({ id }) => t.format === "swiss" || used.has(id));
  const present = (listed.find(({ state }) => state !== "over") ?? listed.at(-1))?.stage;
  const stage = stages.find(({ id }) => id === picked) ?? t.stageById.get(present);
  if (!stage) return null;

  const step = (by: number) => setPicked(stages.at((stages.indexOf(stage) + by) % stages.length)?.id);
  const matches = listed.filter((match) => match.stage === stage.id);
  return (
    <section class="stack round-list" aria-label={say("common.matches")}>
      <div class="row">
        <IconButton icon="back" label={say("tournament.previousRound")} onClick={() => step(-1)} />
        <select
          aria-label={say("tournament.round")}
          value={stage.id}
          onChange={(event) => setPicked(event.currentTarget.value)}
        >
          {stages.map((each) => (
            <option key={each.id} value={each.id}>
              {stageTitle(t, each)}
            </option>
          ))}
        </select>
        <IconButton icon="send" label={say("tournament.nextRound")} onClick={() => step(1)} />
      </div>
      <StageHead {...showing} stage={stage} />
      {matches.length === 0 && (
        <p class="vacancy">
          {t.state === "over" ? say("tournament.thisRoundWasNotPlayed") : say("tournament.itIsPairedWhen")}
        </p>
      )}
      <ol class="card-grid">
        {matches.map((match) => (
          <li key={match.id}>
            <MatchCard {...showing} match={match} />
          </li>
        ))}
      </ol>
    </section>
  );
}
