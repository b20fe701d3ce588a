// Gamepads raise no events for their buttons, so they are polled, apart from the frame rate.

export interface PadEvent {
  /** Such as "Button0" or "Axis1-". All pads count as one. */
  readonly input: string;
  readonly down: boolean;
  readonly time: number;
}

const POLL_MS = 4;
const POLL_WITHOUT_PAD_MS = 250;

// A stick lets go nearer the centre than it takes hold, so that it does not chatter at the edge.
const STICK_PRESS = 0.55;
const STICK_RELEASE = 0.4;

// Some pads report their D-pad as one axis, a hat: eight steps clockwise from -1 for up to 1, and more at rest.
const HAT_AT_REST = 1.1;
const HAT_BUTTONS = [[12], [12, 15], [15], [15, 13], [13], [13, 14], [14], [14, 12]];
const hats = new Set<string>();

/** A hat's position as the buttons of the standard D-pad. */
const hatButtons = (value: number) =>
  (HAT_BUTTONS[Math.round((value + 1) * 3.5)] ?? []).map((n) => `Button${n}`);

const listeners = new Set<(event: PadEvent) => void>();
let captor: ((event: PadEvent) => void) | undefined;
let held = new Set<string>();
let polling = false;

/** Reports each press and release from now until the signal, if any, aborts. */
export function watchPads(listener: (event: PadEvent) => void, signal?: AbortSignal): void {
  if (!polling) poll();
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** Like {@link watchPads}, but nobody else hears of the presses. */
export function capturePads(listener: (event: PadEvent) => void, signal: AbortSignal): void {
  watchPads(listener, signal);
  captor = listener;
  signal.addEventListener("abort", () => {
    if (captor === listener) captor = undefined;
  });
}

function poll(): void {
  const pads = connectedPads();
  polling = true;
  setTimeout(poll, pads.length > 0 ? POLL_MS : POLL_WITHOUT_PAD_MS);
  const before = held;
  held = new Set(pads.flatMap((pad) => inputsDown(pad, before)));
  const time = performance.now();
  const tell = (input: string, down: boolean) => {
    for (const listener of down && captor ? [captor] : [...listeners]) listener({ input, down, time });
  };
  for (const input of before) if (!held.has(input)) tell(input, false);
  for (const input of held) if (!before.has(input)) tell(input, true);
}

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // the API is missing on an insecure origin in some browsers, and a frame may be denied it
  }
}

function inputsDown(pad: Gamepad, before: ReadonlySet<string>): string[] {
  const buttons = pad.buttons.flatMap((button, i) => (button.pressed ? `Button${i}` : []));
  const axes = pad.axes.flatMap((value, i) => {
    const axis = `${pad.id} ${i}`;
    if (value > HAT_AT_REST) hats.add(axis);
    if (hats.has(axis)) return hatButtons(value);
    const input = `Axis${i}${value < 0 ? "-" : "+"}`;
    return Math.abs(value) >= (before.has(input) ? STICK_RELEASE : STICK_PRESS) ? input : [];
  });
  return [...buttons, ...axes];
}
