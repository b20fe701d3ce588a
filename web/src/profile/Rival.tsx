import type { Mode } from "../net/wire";
import { DELETED_NAME, roundName } from "./wording";

/** Whom a match or a round was played against, or else what it was. */
export function Rival({ mode, players, rival }: { mode: Mode; players: number; rival?: string }) {
  if (players !== 2) return <>{roundName(mode, players)}</>;
  return (
    <>
      vs <bdi>{rival || DELETED_NAME}</bdi>
    </>
  );
}
