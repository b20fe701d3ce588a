// The browser's identity: one secret token, which the server issues at the first join.
import { call, request } from "../net/api";
import type { KeptToken } from "../net/wire";
import { readStored, writeStored } from "../prefs/storage";

const TOKEN = "rowfall.token";
const SPARE = "me/cookie";

export const ownToken = () => readStored(TOKEN) ?? undefined;

/** Nothing is written to the cookie until it has been read. */
let spareRead: Promise<unknown> = Promise.resolve();

/** Safari clears a site's storage after a week without a visit, so the server keeps a spare in a cookie. */
export function setOwnToken(token: string | undefined) {
  writeStored(TOKEN, token ?? null);
  spareRead
    .then(() =>
      request(SPARE, { method: ownToken() ? "POST" : "DELETE", token: ownToken(), keepalive: true }),
    )
    .catch(() => {}); // the next visit renews it
}

/** Takes the spare, if there is one. It outranks a token that was issued while it was on its way. */
export function recoverToken(): Promise<string | undefined> {
  const read = () => call<KeptToken>(SPARE);
  const recovered = read()
    .catch(read)
    .then(({ token }) => {
      if (token) writeStored(TOKEN, token);
      return token;
    });
  spareRead = recovered.catch(() => {});
  return recovered;
}

/** Keeps the token that a join was answered with, unless another tab has changed the identity since. */
export function keepToken(offered: string | undefined, issued: string | undefined) {
  if (ownToken() === offered) setOwnToken(issued);
}
