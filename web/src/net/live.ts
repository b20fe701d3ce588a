import type { Round } from "../engine/round";
import type { Action, Board, Tables } from "../engine/state";
import type { RoomClock } from "./clock";
import { applyFrame } from "./frame";
import { encodeInput } from "./input";
import { Prediction } from "./prediction";
import type { Entrant, Phase, Room, Settings, Start, Timing } from "./wire";

/** A round that a server runs: the boards that its frames describe, and the own one predicted. */
export class LiveRound implements Round {
  readonly id: string;
  /** Within the match, from 1. */
  readonly number: number;
  readonly rules: Settings;
  readonly tables: Tables;
  readonly players: readonly Entrant[];
  readonly seat: number | null;
  tick = 0;

  private readonly boards = new Map<number, Board>();
  private prediction: Prediction | undefined;
  /** Absent once the round is over. */
  private timing: Timing | undefined;
  private phase: Phase = "countdown";
  /** The own board has come over the present socket, so the inputs are known to fit it. */
  private linked = false;
  private flushDue = false;
  private time = -Infinity;

  constructor(
    start: Start,
    private readonly clock: RoomClock,
    private readonly send: (message: Uint8Array<ArrayBuffer>) => void,
  ) {
    this.id = start.round;
    this.number = start.number;
    this.rules = start.rules;
    this.tables = start.tables;
    this.players = start.players;
    this.seat = start.seat ?? null;
  }

  board(seat: number): Readonly<Board> | undefined {
    const board = this.boards.get(seat);
    return board?.own ? this.prediction?.board : board;
  }

  /** Whether the own game takes no moves, because the server has stopped confirming them. */
  get stalled(): boolean {
    return !!this.timing && !!this.prediction?.stalled;
  }

  startsIn(time: number): number {
    const { timing, phase } = this;
    if (!timing || phase === "paused") return Infinity;
    const start = this.clock.timeOf(timing.origin + timing.held);
    if (start === undefined) return phase === "playing" ? 0 : Infinity;
    // The clock is an estimate, and the room's word that play is running is not.
    return phase === "playing" ? Math.min(start - time, 0) : start - time;
  }

  advance(time: number): void {
    this.time = Math.max(this.time, time);
    const tick = this.tickAt(this.time);
    if (tick !== undefined) {
      this.tick = tick;
      this.prediction?.advance(tick);
    }
    // Waiting for the end of the event or frame lets its actions share a message.
    if (!this.flushDue) queueMicrotask(() => this.flush());
    this.flushDue = true;
  }

  act(action: Action, time: number): void {
    this.advance(time);
    if (this.startsIn(this.time) <= 0) this.prediction?.act(action);
  }

  /** Follows the room's phase and timing. A room that has gone on to something else ends the round. */
  onRoom({ phase, round }: Pick<Room, "phase" | "round">): void {
    if (round?.id !== this.id) {
      this.onEnd(this.tick);
      return;
    }
    this.timing = round;
    this.phase = phase;
    // The server ignores inputs outside play, and some may have been on their way.
    if (phase !== "playing") this.prediction?.resend();
    this.flush();
  }

  /** Throws if the frame is malformed. */
  onFrame(message: Uint8Array): void {
    for (const board of applyFrame(this.boards, message)) {
      if (board.own) {
        this.prediction ??= new Prediction(this, board);
        this.prediction.confirm(board);
        this.linked = true;
      } else if (board.end) {
        // The round cannot end before the survivors' games have passed the last death.
        this.prediction?.reportPast(board.tick);
      }
    }
    this.flush();
  }

  onDisconnect(): void {
    this.linked = false;
    this.prediction?.cut();
  }

  /** Stops at the round's last tick, and shows the own board as the server left it. */
  onEnd(tick: number): void {
    this.tick = tick;
    this.timing = undefined;
    this.prediction?.abandon();
  }

  private tickAt(time: number): number | undefined {
    const { timing } = this;
    if (!timing || this.phase === "paused") return timing?.held;
    const clock = this.clock.at(time);
    return clock === undefined ? undefined : Math.max(timing.held, Math.floor(clock) - timing.origin);
  }

  private flush(): void {
    this.flushDue = false;
    if (!this.linked || !this.timing || this.phase !== "playing") return;
    for (const input of this.prediction?.takeInputs() ?? []) this.send(encodeInput(input, this.id));
  }
}
