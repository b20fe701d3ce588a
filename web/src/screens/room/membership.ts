// What the browser remembers of the rooms that it has been in.
//
// One token is the browser's identity in every room. A tab can instead be a guest in a room, with a token that
// it keeps to itself.
import type { Join, Welcome } from "../../net/wire";
import { readStoredObject, writeStored } from "../../prefs/storage";
import { keepToken, ownToken } from "../identity";

const ROOMS = "rowfall.rooms";
const MAX_ROOMS = 20;

/** How a tab joins a room. The password is not kept: a token stands in for it. */
export interface Pass extends Partial<Join> {
  guest?: boolean;
}

/** A room that the browser's own identity is a member of. */
interface Membership {
  code: string;
  pass: Pass;
  /** The page that has the room open. A crash leaves it behind, which costs one question. */
  holder?: number;
}

const thisPage = Math.random();

function memberships(): Membership[] {
  const { list } = readStoredObject(ROOMS);
  return Array.isArray(list) ? list.filter((entry) => entry?.pass) : [];
}

const membershipOf = (code: string) => memberships().find((entry) => entry.code === code);

function setMembership(code: string, entry: Omit<Membership, "code"> | null) {
  const others = memberships().filter((other) => other.code !== code);
  const list = entry ? [{ ...entry, code }, ...others].slice(0, MAX_ROOMS) : others;
  writeStored(ROOMS, JSON.stringify({ list }));
}

const tabKey = (code: string) => `rowfall.room.${code}`;

/** What this tab alone knows: the keys from its link, and who it is if it is a guest. */
export const tabPass = (code: string): Pass => readStoredObject(tabKey(code), "session");

export function setTabPass(code: string, pass: Pass | null) {
  writeStored(tabKey(code), pass && JSON.stringify(pass), "session");
}

/** The browser's own identity, with every key that it has for the room. */
export function ownPass(code: string): Pass {
  const tab = tabPass(code);
  return { ...membershipOf(code)?.pass, ...(!tab.guest && tab), token: ownToken() };
}

export function standingIn(code: string): "stranger" | "member" | "open elsewhere" {
  const entry = membershipOf(code);
  if (!entry) return "stranger";
  return entry.holder && entry.holder !== thisPage ? "open elsewhere" : "member";
}

/** Keeps what is needed to come back after a reload. */
export function keepPass(
  code: string,
  { password: _, token: offered, ...pass }: Pass,
  { token, name, role }: Welcome,
) {
  // The room's name for them may have a namesake's number.
  const kept = { name, ...pass, role };
  if (pass.guest) return setTabPass(code, { ...kept, token });
  keepToken(offered, token);
  setMembership(code, { pass: kept, holder: thisPage });
  setTabPass(code, null);
}

/** Lets another tab open the room without a question. */
export function release(code: string) {
  const entry = membershipOf(code);
  if (entry?.holder === thisPage) setMembership(code, { pass: entry.pass });
}

export function forget(code: string, { guest }: Pass) {
  setTabPass(code, null);
  if (!guest) setMembership(code, null);
}

/** For a change of identity: the rooms knew the one before. */
export const forgetRooms = () => writeStored(ROOMS, null);
