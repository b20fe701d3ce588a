// The player that this browser is.

import { say } from "../lang/say";
import { ApiError } from "../net/api";
import { getProfile } from "../net/history";
import type { Profile } from "../net/wire";
import { adoptBests, forgetBests } from "../screens/bests";
import { ownToken, recoverToken, setOwnToken } from "../screens/identity";
import { playerName, randomName } from "../screens/name";
import { forgetRooms } from "../screens/room/membership";
import { toast } from "../ui/Toasts";

/** Makes the browser another player, or nobody, and drops all that it remembers of the one before. */
export function become(token?: string, profile?: Profile | null) {
  forgetRooms();
  playerName.value = profile?.name || randomName();
  forgetBests();
  if (profile) adoptBests(profile);
  setOwnToken(token);
}

/** Gives null for a token that is missing or malformed. */
export async function profileOf(token: string | undefined): Promise<Profile | null> {
  try {
    return token ? await getProfile({ token }) : null;
  } catch (error) {
    if (error instanceof ApiError && error.code === "wrong_key") return null;
    throw error;
  }
}

/** Becomes again the player that the cookie remembers, if the browser has cleared its storage. */
export async function recoverIdentity() {
  const profile = await profileOf(await recoverToken());
  if (profile?.name) playerName.value = profile.name;
}

/** Gives null if the browser is nobody yet. An identity that was deleted records nothing, and so is let go. */
export async function ownProfile(): Promise<Profile | null> {
  const token = ownToken();
  const profile = await profileOf(token);
  if (!profile?.deleted) {
    if (profile && token === ownToken()) adoptBests(profile);
    return profile;
  }
  if (token === ownToken()) become();
  toast(say("profile.yourDataWasDeleted"));
  return null;
}
