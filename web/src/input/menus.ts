// Works the page's own widgets by gamepad, whenever it is not steering a piece.
import { isSteering } from "./controls";
import { watchPads } from "./gamepad";

const PRESS = "Button0";
const CANCEL = "Button1";
/** It steers nothing, so it also leaves a dialog that holds a board. */
const BACK = "Button8";
const DIRECTIONS: Record<string, [step: number, sideways: boolean]> = {
  Button12: [-1, false],
  Button13: [1, false],
  Button14: [-1, true],
  Button15: [1, true],
  "Axis1-": [-1, false],
  "Axis1+": [1, false],
  "Axis0-": [-1, true],
  "Axis0+": [1, true],
};

/** Text fields are passed over, since a pad cannot type. */
const WIDGETS = "button, a[href], summary, select, [type=checkbox], [type=radio], [type=range]";

/** A game ends in a flurry of presses, which must die down before the pad works the result's buttons. */
const QUIET_MS = 600;

/** Directions move the focus or set a value, A presses, and B or Back closes a dialog. */
export function workMenusByPad(): void {
  let steeredAt = -Infinity;
  watchPads(({ input, down, time }) => {
    // Every visible window hears the pad, and another may be the one that is being played in.
    if (!down || !document.hasFocus()) return;
    const steers = isSteering() && !document.activeElement?.closest(".overlay");
    if (input !== BACK && (steers || time - steeredAt < QUIET_MS)) steeredAt = time;
    // The other listeners judge this press by the page as it stands, so it changes only after them.
    else queueMicrotask(() => work(input));
  });
}

function work(input: string) {
  const dialog = [...document.querySelectorAll<HTMLDialogElement>("dialog:modal")].at(-1);
  const focused = document.activeElement as HTMLElement;
  const [step, sideways] = DIRECTIONS[input] ?? [];
  if (input === CANCEL || input === BACK) dialog?.close();
  else if (input === PRESS && focused.matches(WIDGETS)) focused.click();
  else if (step && !(sideways && adjust(focused, step))) {
    neighbour(dialog ?? document, focused, step)?.focus({ focusVisible: true });
  }
}

/** Steps a list or a slider, and says whether the widget is one. */
function adjust(widget: Element, step: number): boolean {
  if (widget instanceof HTMLSelectElement) {
    const next = widget.options[widget.selectedIndex + step];
    if (!next || next.disabled) return true;
    next.selected = true;
  } else if (widget instanceof HTMLInputElement && widget.type === "range") widget.stepUp(step);
  else return false;
  for (const type of ["input", "change"]) widget.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** The next widget in reading order, or the one before. The ends join up. */
function neighbour(within: ParentNode, from: Element, step: number): HTMLElement | undefined {
  const widgets = [...within.querySelectorAll<HTMLElement>(WIDGETS)].filter(
    (widget) => widget.tabIndex >= 0 && !widget.matches(":disabled") && widget.getClientRects().length > 0,
  );
  if (step < 0) widgets.reverse();
  const beyond = step < 0 ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  return widgets.find((widget) => from.compareDocumentPosition(widget) & beyond) ?? widgets[0];
}
