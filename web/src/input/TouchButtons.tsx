// The on-screen buttons: a cluster for each thumb, under the board or on either side of it.
import { effect } from "@preact/signals";
import { render } from "preact";
import type { Rules } from "../engine/state";
import type { Control } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { allows } from "./allowed";
import type { Handling } from "./handling";
import { timeOf } from "./time";
import "./touch.css";
import { commandName } from "../prefs/bindings";

const CLUSTERS: Control[][] = [
  ["hold", "soft", "left", "right"],
  ["flip", "hard", "ccw", "cw"],
];

/** Strokes in a box of 24 by 24. */
const ICONS: Record<Control, string> = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  soft: "M5 9l7 7 7-7",
  hard: "M6 4l6 6 6-6M6 10l6 6 6-6M5 20h14",
  cw: "M19 14a7.5 7.5 0 1 1-1-6l2 2M20 4v6h-6",
  ccw: "M5 14a7.5 7.5 0 1 0 1-6l-2 2M4 4v6h6",
  flip: "M6 20V10a5 5 0 0 1 10 0v9M12 15l4 4 4-4",
  hold: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
};

/** The size of a cluster with its margins, in CSS pixels. */
function clusterSize(width: number, height: number) {
  return width > height
    ? { width: Math.min(width * 0.22, 190), height: Math.min(height * 0.5, 170) }
    : { width: Math.min(width / 2, 220), height: Math.min(height * 0.21, 150) };
}

/** The room that the on-screen buttons need at the edges of a surface. All zero when they are off. */
export function touchInsets(width: number, height: number): { left: number; right: number; bottom: number } {
  if (prefs.value.touch !== "buttons") return { left: 0, right: 0, bottom: 0 };
  const cluster = clusterSize(width, height);
  return width > height
    ? { left: cluster.width, right: cluster.width, bottom: 0 }
    : { left: 0, right: 0, bottom: cluster.height };
}

/** Shows the buttons over the surface whenever the player wants them, until the signal aborts. */
export function showTouchButtons(
  handling: Handling,
  rules: Rules,
  surface: HTMLElement,
  signal: AbortSignal,
): void {
  const layer = surface.appendChild(document.createElement("div"));
  layer.className = "touch-buttons";
  const resizing = new ResizeObserver(() => {
    const { width, height } = clusterSize(surface.clientWidth, surface.clientHeight);
    layer.style.setProperty("--cluster-width", `${width}px`);
    layer.style.setProperty("--cluster-height", `${height}px`);
  });
  resizing.observe(surface);
  const stop = effect(() => {
    layer.hidden = prefs.value.touch !== "buttons";
  });
  render(<Clusters handling={handling} rules={rules} />, layer);
  signal.addEventListener("abort", () => {
    stop();
    resizing.disconnect();
    render(null, layer);
    layer.remove();
  });
}

function Clusters({ handling, rules }: { handling: Handling; rules: Rules }) {
  return CLUSTERS.map((controls) => (
    <div key={controls[0]} class="touch-cluster">
      {controls.map((control) => (
        <TouchButton key={control} control={control} handling={handling} disabled={!allows(rules, control)} />
      ))}
    </div>
  ));
}

function TouchButton({
  control,
  handling,
  disabled,
}: {
  control: Control;
  handling: Handling;
  disabled?: boolean;
}) {
  const press = (event: PointerEvent) => {
    (event.currentTarget as HTMLElement).classList.add("down");
    handling.press(`Pointer${event.pointerId}`, control, timeOf(event));
  };
  const release = (event: PointerEvent) => {
    (event.currentTarget as HTMLElement).classList.remove("down");
    handling.release(`Pointer${event.pointerId}`, timeOf(event));
  };
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={commandName(control)}
      data-control={control}
      disabled={disabled}
      onPointerDown={press}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerLeave={release}
      onClick={(event) => event.stopPropagation()}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[control]} />
      </svg>
    </button>
  );
}
