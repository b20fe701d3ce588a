// A replay as the server hands it to the viewer: verified, with the pieces and the garbage spelt out.

import { say } from "../lang/say";
import { ApiError, call, request } from "../net/api";
import type { Script } from "../net/wire";

const MAX_FILE_MIB = 4;

const routeOf = (round: string) => `rounds/${encodeURIComponent(round)}`;

/** The token lets a player see their own round while its room's spectator delay still hides it. */
export const getScript = (round: string, token?: string) =>
  call<Script>(`${routeOf(round)}/playback`, { token });

export const getFile = async (round: string, token?: string) =>
  (await request(`${routeOf(round)}/replay`, { token })).blob();

export async function readScript(file: Blob): Promise<Script> {
  if (file.size > MAX_FILE_MIB * 2 ** 20) {
    throw new ApiError({ code: "too_large", message: say("replay.fileIsTooLarge", { max: MAX_FILE_MIB }) });
  }
  return call("playback", { method: "POST", body: file });
}
