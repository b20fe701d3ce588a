import type { TournamentStage } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import type { Showing } from "./MatchCard";

/** A round's name and length, and for the organiser the way to hold it. */
export function StageHead({ t, onHold, stage }: Showing & { stage: TournamentStage }) {
  const matches = t.matches.filter((match) => match.stage === stage.id);
  const over = t.state === "over" || (matches.length > 0 && matches.every(({ state }) => state === "over"));
  const held = !!stage.held && !over;
  const action = held ? "Release" : "Hold";
  return (
    <div class="stage-head" data-held={held}>
      <div class="grow">
        <h3 class="clip">{stage.name}</h3>
        <small>
          First to {stage.first_to}
          {held && " · Held"}
        </small>
      </div>
      {onHold && !over && (
        <button
          type="button"
          class="small quiet"
          aria-label={`${action} ${stage.name}`}
          onClick={() => onHold(stage.id, !held)}
        >
          <Icon name={held ? "play" : "pause"} />
          {action}
        </button>
      )}
    </div>
  );
}
