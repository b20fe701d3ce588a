import { type Context, resize } from "../draw/pen";
import type { Round } from "../engine/round";
import { attachControls } from "../input/controls";
import { noteSteering } from "../input/focus";
import type { Placement } from "../input/handling";
import { stayAwake } from "./awake";
import { type Cues, Show } from "./show";

/** Runs a round on a canvas that fills its parent, one frame for each of the screen's. It returns the way to stop. */
export function runLoop(
  round: Round,
  canvas: HTMLCanvasElement,
  crowdCanvas: HTMLCanvasElement,
  cues: () => Cues & { onPick?: (seat: number) => void; onPlaced?: (placement: Placement) => void },
): () => void {
  const surface = canvas.parentElement as HTMLElement;
  const show = new Show(round, canvas.getContext("2d") as Context, crowdCanvas.getContext("2d") as Context);
  let controls: ReturnType<typeof attachControls> | undefined;

  let box = { width: surface.clientWidth, height: surface.clientHeight };
  const resizes = new ResizeObserver(() => {
    box = { width: surface.clientWidth, height: surface.clientHeight };
  });
  resizes.observe(surface);

  const pick = (event: MouseEvent) => {
    const { x, y } = canvas.getBoundingClientRect();
    const seat = show.pick(event.clientX - x, event.clientY - y);
    if (seat !== undefined) cues().onPick?.(seat);
  };
  surface.addEventListener("click", pick);

  const onPlaced = (placement: Placement) => {
    cues().onPlaced?.(placement);
    import("../input/finesse").then(
      ({ judge }) => {
        show.finesse = judge(round, placement);
      },
      () => {}, // the game goes on without the figure
    );
  };

  const fitControls = () => {
    if (cues().playable === (controls !== undefined)) return;
    controls?.detach();
    controls = cues().playable ? attachControls(round, surface, () => show.cellPx, onPlaced) : undefined;
  };
  // A key can come before the first frame.
  fitControls();

  // A board of one's own, such as a warm-up, never ends, and its player's touches keep the screen on.
  const ends = round.id !== undefined || round.seat === null;
  let letSleep: (() => void) | undefined;
  const keepAwake = (wanted: boolean) => {
    if (wanted === (letSleep !== undefined)) return;
    letSleep?.();
    letSleep = wanted ? stayAwake() : undefined;
  };

  let standsStill = true;
  let request = requestAnimationFrame(function frame() {
    request = requestAnimationFrame(frame);
    fitControls();
    // The frame's own timestamp can be older than a key that was handled before it.
    const now = performance.now();
    const startsIn = round.startsIn(now);
    if (controls && standsStill && startsIn > 0 && startsIn < Infinity) noteSteering();
    standsStill = startsIn === Infinity;
    keepAwake(ends && !standsStill);
    controls?.poll(now);
    round.advance(now);
    if (box.width === 0 || box.height === 0) return;
    fit(canvas, box, devicePixelRatio);
    show.frame(now, devicePixelRatio, cues());
  });

  return () => {
    cancelAnimationFrame(request);
    keepAwake(false);
    resizes.disconnect();
    surface.removeEventListener("click", pick);
    controls?.detach();
  };
}

function fit(canvas: HTMLCanvasElement, box: { width: number; height: number }, ratio: number) {
  const [width, height] = [Math.floor(box.width * ratio), Math.floor(box.height * ratio)];
  if (canvas.width === width && canvas.height === height && canvas.style.width) return;
  resize(canvas, width, height, ratio);
}
