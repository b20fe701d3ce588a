import { server } from "../account/state";

/** The app's root as other people reach it. It is the page's own, unless the server knows a better one. */
export function usePublicAddress(): { url: string; lan: boolean } {
  const known = server.value;
  const own = { url: new URL(".", document.baseURI).href.slice(0, -1), lan: false };
  return known?.lan || known?.configured ? known : own;
}
