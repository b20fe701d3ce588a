import type { Profile } from "../net/history";
import { resetBests } from "../screens/bests";
import { setOwnToken } from "../screens/identity";
import { playerName, randomName } from "../screens/name";
import { forgetRooms } from "../screens/room/membership";

/** Makes the browser another player, or nobody, and drops all that it remembers of the one before. */
export function become(token?: string, profile?: Profile) {
  setOwnToken(token);
  forgetRooms();
  playerName.value = profile?.name || randomName();
  resetBests(
    (profile?.bests ?? []).flatMap(({ board, value }) =>
      board === "rating" ? [] : [[{ mode: board, preset: "versus" }, value] as const],
    ),
  );
}
