import type { TournamentMatch } from "../../net/wire";
import { follow } from "../../screens/router";
import { Icon } from "../../ui/Icon";
import { type Here, visitTo } from "../here";
import { nameOf, stageName } from "../wording";
import "./entrant.css";
import { rich, say } from "../../lang/say";

/** The way into an entrant's match. It is `floating` over a screen that fills the window. */
export function Call({ t, me, match, floating }: Here & { match: TournamentMatch; floating?: boolean }) {
  const rival = match.sides.find(({ entrant }) => entrant !== me?.id);
  return (
    <div class={floating ? "call floating" : "call"} role="alert">
      <div class="grow">
        <h2>{say("tournament.yourMatchIsReady")}</h2>
        <p>
          {rich("tournament.stageAgainstName", {
            stage: stageName(t, match),
            name: <bdi>{nameOf(t, rival?.entrant)}</bdi>,
          })}
          {rival?.here && ` ${say("tournament.theyAreWaitingForYou")}`}
        </p>
      </div>
      <a class="button primary large" href={visitTo(t, "play", match.id)} onClick={follow}>
        <Icon name="play" />
        {say("tournament.goToYourMatch")}
      </a>
    </div>
  );
}
