import type { Tables } from "../engine/state";
import type { CreatedRoom, Failure, Listing, NewRoom, ServerInfo, Setting, Settings } from "./messages";

const TIMEOUT_MS = 15_000;

/** The server's refusal, or the code `unreachable` when no answer of its own came. */
export class ApiError extends Error implements Failure {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Gets a route, or posts a body to it. */
async function call<Answer>(route: string, body?: object): Promise<Answer> {
  const response = await fetch(new URL(`api/v1/${route}`, document.baseURI), {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    }),
  }).catch(() => {
    throw new ApiError("unreachable", "The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const failure: Failure | undefined = answer?.error;
  throw failure?.code
    ? new ApiError(failure.code, failure.message)
    : new ApiError("unreachable", `The server cannot be reached (HTTP ${response.status}).`);
}

export const createRoom = (room: NewRoom) => call<CreatedRoom>("rooms", room);

export const listRooms = async () => (await call<{ rooms: Listing[] }>("rooms")).rooms;

export const getServerInfo = () => call<ServerInfo>("server");

export const getSettingsSchema = () => call<{ schema: Setting[]; defaults: Settings }>("settings");

/** Checks settings and fills in the rest. */
export const resolveSettings = (settings: Partial<Settings>) =>
  call<{ settings: Settings; tables: Tables }>("settings", settings);

/** The address of a room's socket, by its code or by its watch key. */
export function socketUrl(room: { code: string } | { watchKey: string }): string {
  const path = "code" in room ? encodeURIComponent(room.code) : `watch/${encodeURIComponent(room.watchKey)}`;
  return new URL(`ws/${path}`, document.baseURI).href.replace(/^http/, "ws");
}
