import { shortcutLabel } from "../../input/shortcuts";
import type { Shortcut } from "../../prefs/bindings";

/** The key that does what the button around it does. */
export function Key({ of }: { of: Shortcut }) {
  const label = shortcutLabel(of);
  return label ? <kbd class="shortcut">{label}</kbd> : null;
}
