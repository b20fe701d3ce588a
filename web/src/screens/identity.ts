// The browser's identity: one secret token, which the server issues at the first join.
import { call, request } from "../net/api";
import type { KeptToken } from "../net/wire";
import { readStored, writeStored } from "../prefs/storage";

const TOKEN = "rowfall.token";
const SPARE = "me/cookie";

export const ownToken = () => readStored(TOKEN) ?? undefined;

/** Safari clears a site's storage after a week without a visit, so the server keeps a spare in a cookie. */
export function setOwnToken(token: string | undefined) {
  writeStored(TOKEN, token ?? null);
  request(SPARE, { method: token ? "POST" : "DELETE", token, keepalive: true }).catch(() => {}); // the next visit renews it
}

export const spareToken = async () => (await call<KeptToken>(SPARE)).token;

/** Keeps the token that a join was answered with, unless another tab has changed the identity since. */
export function keepToken(offered: string | undefined, issued: string | undefined) {
  if (ownToken() === offered) setOwnToken(issued);
}
