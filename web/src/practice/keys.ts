import { useLayoutEffect } from "preact/hooks";
import { attentionIsAway, isForGame } from "../input/focus";
import { COMMANDS } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import type { Sandbox } from "./sandbox";

/** A key that the player has bound, or a chord whose modifier steers, stays the game's. */
function commandOf(event: KeyboardEvent): "undo" | "redo" | undefined {
  if (attentionIsAway()) return;
  if (event.code === "Backspace") {
    return COMMANDS.some((name) => prefs.value.keys[name].includes(event.code)) ? undefined : "undo";
  }
  if (!(event.ctrlKey || event.metaKey) || isForGame(event)) return;
  const letter = event.key.toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  if (letter === "y") return "redo";
}

export function useUndoKeys(sandbox: Sandbox): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const command = commandOf(event);
      if (!command) return;
      event.preventDefault();
      sandbox[command]();
    };
    // It comes before the game's listener, which marks the keys that it takes.
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, [sandbox]);
}
