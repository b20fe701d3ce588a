// Who is here, as the answers to this browser's heartbeats tell it.
import { computed, signal } from "@preact/signals";
import { account } from "../account/state";
import { ApiError, call } from "../net/api";
import { poll } from "../net/poll";
import type { Activity, Attendee, Credential, Heartbeat, KeptToken, Presence, Visibility } from "../net/wire";
import { keepToken, ownToken } from "../screens/identity";
import { playerName } from "../screens/name";
import { path } from "../screens/router";
import { toastError } from "../ui/Toasts";
import { learn } from "./challenges";

/** For this long an answer may not yet know of a change. */
const LAG_MS = 4000;

/** Unset until the first answer. */
export const presence = signal<Presence | undefined>(undefined);

/** Why the server will not list the player under their name. */
export const nameRefusal = signal("");

export const hiding = signal(false);
let hidingChangedAt = -Infinity;

export const isOther = ({ id, name }: Attendee) =>
  account.value ? id !== account.value.id : name !== playerName.value;

/** Whether there are more people than an answer lists. A block also makes it so, which costs only a request. */
export const crowded = computed(
  () => !!presence.value && presence.value.count > presence.value.people.length,
);

/** Gives nothing if the player cannot be listed, or the server's refusal of them. */
async function announce(doing: Activity): Promise<Presence | ApiError | undefined> {
  const body: Heartbeat = { name: playerName.peek().trim(), doing };
  if (!ownToken() || !body.name) return;
  try {
    return await call<Presence>("presence", { method: "POST", body });
  } catch (error) {
    if (error instanceof ApiError && !["unreachable", "rate_limited"].includes(error.code)) return error;
    throw error;
  }
}

/** Sends heartbeats until the returned function is called. Whoever cannot be listed still sees the list. */
export const attend = (doing: Activity) =>
  poll(async (stopped) => {
    const own = await announce(doing);
    const refused = own instanceof ApiError;
    const answer = own && !refused ? own : await call<Presence>("presence");
    if (stopped.aborted) return 0;
    presence.value = answer;
    nameRefusal.value = refused && own.code === "bad_name" ? own.message : "";
    if (answer === own && performance.now() - hidingChangedAt > LAG_MS) hiding.value = !!answer.hidden;
    answer.challenges?.forEach(learn);
    return answer.poll_seconds;
  });

export async function setHiding(hidden: boolean) {
  hiding.value = hidden;
  hidingChangedAt = performance.now();
  await call<Visibility>("me/visibility", { method: "POST", body: { hidden } }).catch((error) => {
    hiding.value = !hidden;
    toastError(error);
  });
}

/** Gives a first visitor the token that a heartbeat needs. Without it they only read the list. */
export async function becomeGuest() {
  if (ownToken()) return;
  // Merely opening a page must never overwrite the spare of an identity that has yet to be recovered.
  if ((await call<KeptToken>("me/cookie")).token) return;
  const { token } = await call<Credential>("guests", { method: "POST" });
  // Once they have left home, a join is getting them another.
  if (path.peek() === "") keepToken(undefined, token);
}
