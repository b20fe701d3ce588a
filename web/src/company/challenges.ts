// The challenges that this tab is waiting on, or has to answer.
import { signal } from "@preact/signals";
import { say } from "../lang/say";
import { ApiError, call, request } from "../net/api";
import { poll } from "../net/poll";
import type { Acceptance, Challenge, ChallengeList, NewChallenge } from "../net/wire";
import { ensureToken } from "../screens/identity";
import { playerName, randomName } from "../screens/name";
import { navigate, path } from "../screens/router";
import { toast, toastError } from "../ui/Toasts";
import { chime } from "./chime";

const POLL_SECONDS = 1;

/** How long past its end the server's word on a challenge is awaited. */
const GRACE_MS = 3000;

export interface OpenChallenge extends Challenge {
  /** By `Date.now`. */
  endsAt: number;
}

export const openChallenges = signal<OpenChallenge[]>([]);

/** An answer can be a moment old, and must not bring one of these back. */
const closed = new Set<string>();
let sentHere: string | undefined;

/** Says whether it was open. */
function close({ id }: Challenge): boolean {
  const before = openChallenges.peek();
  const after = before.filter((other) => other.id !== id);
  closed.add(id);
  if (after.length === before.length) return false;
  openChallenges.value = after;
  return true;
}

function takeSeat({ code, seat_key }: Challenge) {
  chime();
  // Back must not start another search.
  navigate(`r/${code}#seat=${seat_key}`, { replace: path.peek() === "quick" });
}

function conclude(challenge: Challenge) {
  const { id, incoming, state, seat_key } = challenge;
  const { name } = challenge.rival;
  if (state === "accepted") {
    if (!incoming && seat_key && (id === sentHere || !document.hidden)) takeSeat(challenge);
  } else if (state === "expired") {
    toast(incoming ? say("company.youMissed", { name }) : say("company.didNotAnswer", { name }));
  } else if (state === "cancelled") {
    toast(incoming ? say("company.takenBack", { name }) : say("company.calledOff", { name }));
  } else if (!incoming) toast(say("company.declined", { name }));
}

/** Takes in what the server says of a challenge. */
export function learn(challenge: Challenge) {
  const known = openChallenges.peek();
  if (challenge.state !== "open") {
    if (close(challenge)) conclude(challenge);
  } else if (!closed.has(challenge.id) && !known.some(({ id }) => id === challenge.id)) {
    const left = 1000 * (challenge.seconds ?? 0);
    openChallenges.value = [...known, { ...challenge, endsAt: Date.now() + left }];
    setTimeout(() => learn({ ...challenge, state: "expired" }), left + GRACE_MS);
    if (challenge.incoming) chime();
  }
}

/** Follows the open ones closely, even from a hidden tab, until the returned function is called. */
export const followChallenges = () =>
  poll(
    async (stopped) => {
      const { challenges } = await call<ChallengeList>("challenges");
      if (!stopped.aborted) challenges.forEach(learn);
      return POLL_SECONDS;
    },
    { evenHidden: true },
  );

let sending = false;

/** A double click sends one. */
export async function sendChallenge(to: string, rated: boolean) {
  if (sending) return;
  sending = true;
  try {
    await ensureToken();
    const body: NewChallenge = { to, rated, name: playerName.peek().trim() || randomName() };
    const sent = await call<Challenge>("challenges", { method: "POST", body });
    sentHere = sent.id;
    learn(sent);
  } catch (error) {
    toastError(error as Error);
  } finally {
    sending = false;
  }
}

/** Tells why an answer was not taken. Any other fate of the challenge comes with the next poll. */
function explain(challenge: Challenge, error: Error) {
  if (error instanceof ApiError && error.code === "not_found") close(challenge);
  toastError(error);
}

export function accept(challenge: Challenge) {
  const body: Acceptance = { name: playerName.peek().trim() };
  return call<Challenge>(`challenges/${challenge.id}/accept`, { method: "POST", body }).then(
    (accepted) => {
      close(accepted);
      takeSeat(accepted);
    },
    (error) => explain(challenge, error),
  );
}

const withdraw = ({ id, incoming }: Challenge) =>
  incoming
    ? request(`challenges/${id}/decline`, { method: "POST" })
    : request(`challenges/${id}`, { method: "DELETE" });

/** Declines a challenge to the player, or takes back their own. */
export const turnDown = (challenge: Challenge) =>
  withdraw(challenge).then(
    () => void close(challenge),
    (error) => explain(challenge, error),
  );

/** For a tab that goes where it shows none. Nobody must be left to accept one whose sender is playing elsewhere. */
export function leaveChallenges() {
  const own = openChallenges.peek().find(({ id }) => id === sentHere);
  if (own) {
    close(own);
    withdraw(own).catch(() => {}); // it expires by itself
  }
  if (openChallenges.peek().length > 0) openChallenges.value = [];
}
