// Who a key is for: the game, or the field, widget or dialog that has the focus.
import { controlOf } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";

const PRESSED = "button, a[href], summary, select, [type=checkbox], [type=radio], [type=file], [role=button]";
const ARROWED = "select, [type=range], [type=radio], [role=tab], [role=menuitem], [role=log]";
const TYPED =
  "textarea, [contenteditable], input:not([type=range], [type=radio], [type=checkbox], [type=file])";

// A widget gets its keys unless the focus merely lingers on it: because it was clicked, or because the player
// has been steering a piece since. :focus-visible cannot tell, for any key press turns it on.
let clicked = new WeakSet<Element>();
let steering = false;

addEventListener(
  "pointerdown",
  ({ target }) => {
    if (!(target instanceof Element)) return;
    const widget = target.closest("label")?.control ?? target.closest(`${PRESSED}, ${ARROWED}`);
    if (widget) clicked.add(widget);
  },
  true,
);

addEventListener(
  "keydown",
  ({ code }) => {
    if (code !== "Tab") return;
    clicked = new WeakSet();
    steering = false;
  },
  true,
);

/** Notes that the keys are the game's from now on: one has steered a piece, or a countdown has begun. */
export function noteSteering(): void {
  steering = true;
}

/** Whether input belongs elsewhere: the tab is hidden, text is being typed, or a dialog covers the element. */
export function attentionIsAway(from?: Element): boolean {
  if (document.hidden || document.activeElement?.matches(TYPED)) return true;
  return [...document.querySelectorAll("dialog:modal")].some((dialog) => !dialog.contains(from ?? null));
}

/** Whether a key press is the game's to take, rather than the browser's or the focused widget's. */
export function isForGame(event: KeyboardEvent, surface?: Element): boolean {
  if (event.defaultPrevented || event.isComposing || isChord(event) || attentionIsAway(surface)) return false;
  const focused = document.activeElement;
  if (!focused || steering || clicked.has(focused)) return true;
  if (/^(Space|Enter|NumpadEnter)$/.test(event.code)) return !focused.matches(PRESSED);
  return !(/^(Arrow|Page|Home|End)/.test(event.code) && focused.matches(ARROWED));
}

/** Ctrl+R and the like stay the browser's, unless the player steers with that modifier. */
function isChord(event: KeyboardEvent): boolean {
  const steers = (name: string) => ["Left", "Right"].some((side) => controlOf(prefs.value.keys, name + side));
  return (
    (event.ctrlKey && !steers("Control")) ||
    (event.altKey && !steers("Alt")) ||
    (event.metaKey && !steers("Meta"))
  );
}
