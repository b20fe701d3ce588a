// A replay as the server hands it to the viewer: verified, with the pieces and the garbage spelt out.
import type { Batch, Tables } from "../engine/state";
import { ApiError, call, request } from "../net/api";
import type { Result, Settings } from "../net/messages";

const MAX_FILE_MIB = 4;

export interface Script {
  round: Result & { played_at: string; settings: Settings };
  tables: Tables;
  /** Letters in the order dealt, the same for every game. */
  pieces: string;
  games: Feed[];
}

/** What one seat was fed. */
export interface Feed {
  seat: number;
  /** Each is `ticks << 4 | kind`: step that many ticks, then take an action, queue garbage or forfeit. */
  events: number[];
  /** One for each garbage event: it keeps the first batches of the queue, and replaces the rest. */
  garbage: { keep: number; add: Batch[] }[];
}

const routeOf = (round: string) => `rounds/${encodeURIComponent(round)}`;

/** The token lets a player see their own round while its room's spectator delay still hides it. */
export const getScript = (round: string, token?: string) =>
  call<Script>(`${routeOf(round)}/playback`, { token });

export const getFile = async (round: string, token?: string) =>
  (await request(`${routeOf(round)}/replay`, { token })).blob();

export async function readScript(file: Blob): Promise<Script> {
  if (file.size > MAX_FILE_MIB * 2 ** 20) {
    throw new ApiError("too_large", `The file is too large: a replay is at most ${MAX_FILE_MIB} MiB.`);
  }
  return call("playback", { method: "POST", body: file });
}
