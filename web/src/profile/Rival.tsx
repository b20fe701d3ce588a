import { rich } from "../lang/say";
import { shownName } from "../net/bots";
import type { Mode } from "../net/wire";
import { deletedName, roundName } from "./wording";

interface Props {
  mode: Mode;
  players: number;
  rival?: string;
  rival_bot?: number;
}

/** Whom a match or a round was played against, or else what it was. */
export function Rival({ mode, players, rival, rival_bot }: Props) {
  if (players !== 2) return <>{roundName(mode, players)}</>;
  const name = rival ? shownName({ name: rival, bot: rival_bot }) : deletedName();
  return <>{rich("profile.vsName", { name: <bdi>{name}</bdi> })}</>;
}
