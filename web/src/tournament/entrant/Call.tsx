import type { TournamentMatch } from "../../net/wire";
import { follow } from "../../screens/router";
import { Icon } from "../../ui/Icon";
import { type Here, visitTo } from "../here";
import { nameOf, stageName } from "../wording";
import "./entrant.css";

/** The way into an entrant's match. It is `floating` over a screen that fills the window. */
export function Call({ t, me, match, floating }: Here & { match: TournamentMatch; floating?: boolean }) {
  const rival = match.sides.find(({ entrant }) => entrant !== me?.id);
  return (
    <div class={floating ? "call floating" : "call"} role="alert">
      <div class="grow">
        <h2>Your match is ready</h2>
        <p>
          {stageName(t, match)}, against <bdi>{nameOf(t, rival?.entrant)}</bdi>.
          {rival?.here && " They are waiting for you."}
        </p>
      </div>
      <a class="button primary large" href={visitTo(t, "play", match.id)} onClick={follow}>
        <Icon name="play" />
        Go to your match
      </a>
    </div>
  );
}
