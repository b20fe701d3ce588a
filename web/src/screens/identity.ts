// The browser's identity: one secret token, which the server issues at the first join.
import { signal } from "@preact/signals";
import { call, request } from "../net/api";
import type { Credential, KeptToken } from "../net/wire";
import { readStored, writeStored } from "../prefs/storage";

const TOKEN = "rowfall.token";
const SPARE = "me/cookie";

export const ownToken = () => readStored(TOKEN) ?? undefined;

/** Rises whenever the browser becomes another player, in this tab or another. */
export const identityChanges = signal(0);

globalThis.addEventListener?.("storage", ({ key }) => key === TOKEN && identityChanges.value++);

function storeToken(token: string | undefined) {
  if (token === ownToken()) return;
  writeStored(TOKEN, token ?? null);
  identityChanges.value++;
}

/** Nothing is written to the cookie until it has been read. */
let spareRead: Promise<unknown> = Promise.resolve();

/** Safari clears a site's storage after a week without a visit, so the server keeps a spare in a cookie. */
export function setOwnToken(token: string | undefined) {
  storeToken(token);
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
      if (token) storeToken(token);
      return token;
    });
  spareRead = recovered.catch(() => {});
  return recovered;
}

/** Keeps the token that a join was answered with, unless another tab has changed the identity since. */
export function keepToken(offered: string | undefined, issued: string | undefined) {
  if (ownToken() === offered) setOwnToken(issued);
}

/** Returns the browser's token, for which it asks the server if it has never joined. */
export async function ensureToken(): Promise<string> {
  await spareRead;
  const token = ownToken() ?? (await call<Credential>("guests", { method: "POST" })).token;
  if (!ownToken()) setOwnToken(token);
  return ownToken() ?? token;
}
