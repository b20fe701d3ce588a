import type { ComponentChildren } from "preact";
import type { Entrant } from "../../net/wire";
import { sideName } from "./situation";

interface Props {
  player: Entrant;
  /** Names the player's team instead, if they have one. */
  side?: boolean;
  /** Marks that only this screen shows. */
  children?: ComponentChildren;
}

/** A name as every screen of a room shows it. A tag that belongs to the player goes here, after the name. */
export function PlayerName({ player, side, children }: Props) {
  return (
    <span class="nameplate">
      <bdi>{side ? sideName(player) : player.name}</bdi>
      {children}
    </span>
  );
}
