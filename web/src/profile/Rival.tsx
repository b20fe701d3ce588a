import { rich } from "../lang/say";
import type { Mode } from "../net/wire";
import { deletedName, roundName } from "./wording";

/** Whom a match or a round was played against, or else what it was. */
export function Rival({ mode, players, rival }: { mode: Mode; players: number; rival?: string }) {
  if (players !== 2) return <>{roundName(mode, players)}</>;
  return <>{rich("profile.vsName", { name: <bdi>{rival || deletedName()}</bdi> })}</>;
}
