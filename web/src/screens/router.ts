import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

/** The app's root, which need not be the host's. The server names it in the page's base. */
const root = new URL(".", document.baseURI);

const currentPath = () => location.pathname.slice(root.pathname.length);

/** The page's path below the root, such as "r/K7M2QX". */
export const path = signal(currentPath());

export function navigate(to: string, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", new URL(to, root));
  path.value = currentPath();
  scrollTo(0, 0);
}

addEventListener("popstate", () => {
  path.value = currentPath();
});

/** Follows a link within the app without loading the page again. */
export function follow(event: MouseEvent & { currentTarget: HTMLAnchorElement }) {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(event.currentTarget.href);
}

/** Reads the address's fragment and takes it out, so that its secrets are neither shown nor passed on. */
export function takeFragment(): URLSearchParams {
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}

export function useTitle(state: string) {
  useEffect(() => {
    document.title = state ? `${state} · Rowfall` : "Rowfall";
  }, [state]);
}
