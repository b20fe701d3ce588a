import { say } from "../../lang/say";
import type { TournamentStage } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import { stageTitle } from "../stages";
import type { Showing } from "./MatchCard";

/** A round's name and length, and for the organiser the way to hold it. */
export function StageHead({ t, onHold, stage }: Showing & { stage: TournamentStage }) {
  const matches = t.matches.filter((match) => match.stage === stage.id);
  const over = t.state === "over" || (matches.length > 0 && matches.every(({ state }) => state === "over"));
  const held = !!stage.held && !over;
  const title = stageTitle(t, stage);
  return (
    <div class="stage-head" data-held={held}>
      <h3>{title}</h3>
      <small>
        {say("common.firstToWins", { wins: stage.first_to })}
        {held && ` · ${say("tournament.held")}`}
      </small>
      {onHold && !over && (
        <button
          type="button"
          class="small quiet"
          aria-label={
            held ? say("tournament.releaseTitle", { title }) : say("tournament.holdTitle", { title })
          }
          onClick={() => onHold(stage.id, !held)}
        >
          <Icon name={held ? "play" : "pause"} />
          {held ? say("tournament.release") : say("tournament.hold")}
        </button>
      )}
    </div>
  );
}
