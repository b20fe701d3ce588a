import { batch, type Signal, signal } from "@preact/signals";
import type { Round } from "../engine/round";
import { TICK_RATE } from "../engine/state";
import type { Recording } from "./recording";

export const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** A longer gap between frames means that nobody was looking, and is not played. */
const MAX_FRAME_MS = 250;

/** Where a recording is being watched, and how fast. The stage's frames move it. */
export class Playhead {
  readonly tick = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** Each seek makes a new one, so that the stage starts afresh and does not act out the jump. */
  readonly round: Signal<Round>;

  /** The tick with its fraction. */
  private position = 0;
  private lastFrame: number | undefined;

  constructor(readonly recording: Recording) {
    this.round = signal(this.newRound());
  }

  seek(tick: number): void {
    batch(() => {
      this.moveTo(Math.round(tick));
      this.round.value = this.newRound();
    });
  }

  /** Plays or pauses. At the end, it plays from the start. */
  toggle(): void {
    if (this.position === this.recording.length) this.seek(0);
    this.lastFrame = undefined;
    this.playing.value = !this.playing.value;
  }

  /** Pauses just after a seat's next lock, or its previous one. */
  stepPiece(seat: number, way: 1 | -1): void {
    const now = this.tick.value;
    const locks = this.recording.marks(seat).map(({ tick }) => tick);
    const [next = this.recording.length] = locks.filter((tick) => tick > now);
    this.playing.value = false;
    this.seek(way > 0 ? next : (locks.findLast((tick) => tick < now) ?? 0));
  }

  changeSpeed(way: 1 | -1): void {
    this.speed.value = SPEEDS[SPEEDS.indexOf(this.speed.value) + way] ?? this.speed.value;
  }

  private moveTo(position: number): void {
    this.position = Math.min(Math.max(position, 0), this.recording.length);
    this.tick.value = Math.floor(this.position);
    if (this.position === this.recording.length) this.playing.value = false;
  }

  private advance(time: number): void {
    const ms = Math.min(time - (this.lastFrame ?? time), MAX_FRAME_MS);
    if (ms < 0) return;
    this.lastFrame = time;
    if (this.playing.peek()) this.moveTo(this.position + (ms * this.speed.peek() * TICK_RATE) / 1000);
  }

  private newRound(): Round {
    const { recording, tick, playing } = this;
    return {
      rules: recording.script.round.settings,
      tables: recording.script.tables,
      players: recording.players,
      seat: null,
      get tick() {
        return tick.peek();
      },
      board: (seat) => recording.board(seat, tick.peek()),
      startsIn: () => (playing.peek() ? 0 : Infinity),
      advance: (time) => this.advance(time),
      act() {},
    };
  }
}
