import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** The app's root, which need not be the host's. The server names it in the page's base. */
const root = new URL(".", document.baseURI);

const currentPath = () => location.pathname.slice(root.pathname.length);

/** The page's path below the root, such as "r/K7M2QX". */
export const path = signal(currentPath());

/** The page's query, such as "?watch=m3". */
export const query = signal(location.search);

function readAddress() {
  path.value = currentPath();
  query.value = location.search;
}

/** The state of a second history entry for a page, which a press of Back uses up. */
const GUARD = "guard";

export function navigate(to: string, { replace = false } = {}) {
  history[replace || history.state === GUARD ? "replaceState" : "pushState"](null, "", new URL(to, root));
  readAddress();
  scrollTo(0, 0);
}

addEventListener("popstate", readAddress);

// A link that differs only in its fragment loads nothing by itself, and must work as it does in a new tab.
addEventListener("hashchange", () => location.hash && location.reload());

/** While there is a handler, the browser's Back calls it and stays on the page. */
export function useBackGuard(onBack: (() => void) | false) {
  const latest = useRef(onBack);
  latest.current = onBack;
  const guarded = useRef(history.state === GUARD);
  const guard = () => {
    if (latest.current && history.state !== GUARD) history.pushState(GUARD, "");
    guarded.current = history.state === GUARD;
  };
  useLayoutEffect(guard, [!!onBack]);
  useLayoutEffect(() => {
    const here = location.href;
    const onPop = () => {
      if (location.href !== here) return;
      const usedUp = guarded.current && history.state !== GUARD;
      guard();
      if (!usedUp) return;
      // An entry cannot be taken out, so one that is no longer needed is passed over.
      if (latest.current) latest.current();
      else history.back();
    };
    addEventListener("popstate", onPop);
    return () => removeEventListener("popstate", onPop);
  }, []);
}

/** Follows a link within the app without loading the page again. */
export function follow(event: MouseEvent & { currentTarget: HTMLAnchorElement }) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(event.currentTarget.href);
}

/** Reads the address's fragment and takes it out, so that its secrets are neither shown nor passed on. */
export function takeFragment(): URLSearchParams {
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(history.state, "", location.pathname + location.search);
  return fragment;
}

/** While it is set, it stands in the tab's title in place of any screen's state. */
export const urgentTitle = signal("");

export function useTitle(state: string) {
  const shown = urgentTitle.value || state;
  useEffect(() => {
    document.title = shown ? `${shown} · Rowfall` : "Rowfall";
  }, [shown]);
}
