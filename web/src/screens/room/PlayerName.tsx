import type { ComponentChildren } from "preact";
import type { Entrant } from "../../net/wire";
import { ProgramTag } from "../../profile/Marks";
import { sideName } from "./situation";

interface Props {
  player: Entrant;
  /** Names the player's team instead, if they have one. */
  side?: boolean;
  /** Marks that only this screen shows. */
  children?: ComponentChildren;
}

/** A name as every screen of a room shows it. */
export function PlayerName({ player, side, children }: Props) {
  return (
    <span class="nameplate">
      <bdi>{side ? sideName(player) : player.name}</bdi>
      {player.program && !side && <ProgramTag />}
      {children}
    </span>
  );
}
