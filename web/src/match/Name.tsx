import { say } from "../lang/say";
import type { Entrant } from "../net/wire";
import { ProgramTag } from "../profile/Marks";
import { follow } from "../screens/router";
import { named } from "./wording";

/** A player's name, which leads to their profile if they have one. */
export function Name({ player, me }: { player: Entrant; me?: string }) {
  const { id, name, bot } = named(player);
  const text = <bdi>{name}</bdi>;
  return (
    <span class="player-name">
      {id && !bot ? (
        <a href={`p/${id}`} onClick={follow}>
          {text}
        </a>
      ) : (
        text
      )}{" "}
      {(bot || id === me) && <span class="tag">{bot ? say("match.bot") : say("common.you")}</span>}
      {player.program && <ProgramTag />}
    </span>
  );
}
