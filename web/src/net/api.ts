import { say } from "../lang/say";
import type { Failure } from "./failure";
import { failureOf } from "./failure";
import type {
  CreatedRoom,
  NewRoom,
  Refusal,
  ResolvedSettings,
  RoomList,
  ServerInfo,
  Settings,
  SettingsSchema,
} from "./wire";

const TIMEOUT_MS = 15_000;
const RESULT_WAITS = 5;
const RESULT_WAIT_MS = 1000;

/** The server's refusal, or the code `unreachable` when no answer of its own came. */
export class ApiError extends Error implements Failure {
  readonly code: Failure["code"];
  readonly reason?: string;
  readonly at?: Failure["at"];

  constructor({ code, reason, at, message }: Failure) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.at = at;
  }
}

/** Who the browser is, and what to do when the server will not have them. The app fills it in. */
export const caller: { token(): string | undefined; onRefusal(failure: Failure, token?: string): void } = {
  token: () => undefined,
  onRefusal() {},
};

interface Options {
  method?: "POST" | "DELETE";
  /** A file is sent as it is, and anything else as JSON. */
  body?: object;
  /** A key or a token to go in place of the browser's own. */
  token?: string;
  /** It is sent even if the page closes first. */
  keepalive?: boolean;
}

const unreachable = (status?: number) =>
  new ApiError({
    code: "unreachable",
    message: status ? say("common.unreachableWithStatus", { status }) : say("common.serverCannotBeReached"),
  });

/** Returns a route's response, unless it is a refusal. */
export async function request(route: string, { body, token, ...rest }: Options = {}): Promise<Response> {
  const own = caller.token();
  const key = token ?? own;
  const json = body && !(body instanceof Blob);
  const response = await fetch(new URL(`api/v1/${route}`, document.baseURI), {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...rest,
    headers: {
      ...(json && { "Content-Type": "application/json" }),
      // Authorization is left to a proxy that asks for a password.
      ...(key && { "Rowfall-Key": encodeURIComponent(key) }),
      ...(own && own !== key && { "Rowfall-Member": encodeURIComponent(own) }),
    },
    body: json ? JSON.stringify(body) : body,
  }).catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  const refusal: Refusal | null = await response.json().catch(() => null);
  if (!refusal?.error?.code) throw unreachable(response.status);
  const failure = failureOf(refusal.error);
  caller.onRefusal(failure, key);
  throw new ApiError(failure);
}

/** Waits a little for a result that the players have been told of, and that a slow database has yet to store. */
async function patiently(ask: () => Promise<Response>, waits = RESULT_WAITS): Promise<Response> {
  try {
    return await ask();
  } catch (error) {
    if (waits === 0 || (error as ApiError).reason !== "results_waiting") throw error;
    await new Promise((resolve) => setTimeout(resolve, RESULT_WAIT_MS));
    return patiently(ask, waits - 1);
  }
}

/** Returns a route's JSON. */
export async function call<Answer>(route: string, options?: Options): Promise<Answer> {
  const response = await patiently(() => request(route, options));
  return response.json().catch(() => Promise.reject(unreachable(response.status)));
}

export const createRoom = (room: NewRoom) => call<CreatedRoom>("rooms", { method: "POST", body: room });

export const listRooms = async () => (await call<RoomList>("rooms")).rooms;

export const getServerInfo = () => call<ServerInfo>("server");

export const getSettingsSchema = () => call<SettingsSchema>("settings");

/** Checks settings and fills in the rest. */
export const resolveSettings = (settings: Partial<Settings>) =>
  call<ResolvedSettings>("settings", { method: "POST", body: settings });

const socketAt = (path: string) => new URL(`ws/${path}`, document.baseURI).href.replace(/^http/, "ws");

export const searchUrl = () => socketAt("quick");

/** The address of a room's socket, by its code or by its watch key. */
export function socketUrl(room: { code: string } | { watchKey: string }): string {
  return socketAt(
    "code" in room ? encodeURIComponent(room.code) : `watch/${encodeURIComponent(room.watchKey)}`,
  );
}
