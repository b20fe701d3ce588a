// The browser's identity: one secret token, which the server issues at the first join.
import { readStored, writeStored } from "../prefs/storage";

const TOKEN = "rowfall.token";

export const ownToken = () => readStored(TOKEN) ?? undefined;

export const setOwnToken = (token: string | undefined) => writeStored(TOKEN, token ?? null);

/** Keeps the token that a join was answered with, unless another tab has changed the identity since. */
export function keepToken(offered: string | undefined, issued: string | undefined) {
  if (ownToken() === offered) setOwnToken(issued);
}
