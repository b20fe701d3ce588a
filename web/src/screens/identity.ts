// The browser's identity: one secret token, which the server issues at the first join.
import { getProfile } from "../net/history";
import { readStored, writeStored } from "../prefs/storage";

const TOKEN = "rowfall.token";

export const ownToken = () => readStored(TOKEN) ?? undefined;

export const setOwnToken = (token: string | undefined) => writeStored(TOKEN, token ?? null);

/** Keeps the token that a join was answered with, unless another tab has changed the identity since. */
export function keepToken(offered: string | undefined, issued: string | undefined) {
  if (ownToken() === offered) setOwnToken(issued);
}

/** The public id, for marking the player's own among others. It is absent if the server cannot tell it. */
export async function ownId(): Promise<string | undefined> {
  const token = ownToken();
  return token && (await getProfile({ token }).catch(() => undefined))?.id;
}
