// Keys and gamepad buttons that work a screen, in a round or outside one.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shortcut } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { attentionIsAway, isForGame } from "./focus";
import { watchPads } from "./gamepad";
import { keyLabel } from "./labels";

/**
 * Calls the handler on a shortcut while the component is mounted, except in a text field or under a dialog.
 * Without a handler the key keeps its usual meaning.
 */
export function useShortcut(name: Shortcut, handler: (() => void) | false | null | undefined): void {
  const latest = useRef(handler);
  latest.current = handler;

  useLayoutEffect(() => {
    const mounted = new AbortController();
    const { signal } = mounted;
    const onKey = (event: KeyboardEvent) => {
      if (!latest.current || !prefs.value.keys[name].includes(event.code) || !isForGame(event)) return;
      event.preventDefault();
      if (!event.repeat) latest.current();
    };
    addEventListener("keydown", onKey, { signal });
    watchPads(({ input, down }) => {
      if (down && latest.current && prefs.value.pad[name].includes(input) && !attentionIsAway())
        latest.current();
    }, signal);
    return () => mounted.abort();
  }, [name]);
}

/** The label of a shortcut's first key, or "" if it has none. */
export function shortcutLabel(name: Shortcut): string {
  const [code] = prefs.value.keys[name];
  return code ? keyLabel(code) : "";
}
