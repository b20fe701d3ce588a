import { WebSocket } from "ws";
import type { Action, Board } from "../src/engine/state";
import { Session } from "../src/net/session";
import type { Join, Result } from "../src/net/wire";
import { choosePlacement, type Style } from "./player";

/** Milliseconds a piece: so few that a long run waits for a moderator, and so many that it does not. */
export const PACE = { machine: 60, person: 250 };

/** A player without a browser, who places each piece in an instant. It plays one round. */
export class Racer {
  readonly session: Session;
  readonly result: Promise<Result>;
  /** Once this is true, it drops its pieces where they appear. */
  givesUp: (board: Readonly<Board>) => boolean = () => false;
  /** While this is true, it does nothing. */
  rests: (board: Readonly<Board>) => boolean = () => false;

  style: Style = {};

  private readonly timer: NodeJS.Timeout;

  constructor(server: string, code: string, join: Join, pace = PACE.machine) {
    this.timer = setInterval(() => this.play(), pace);
    this.session = new Session({ url: `${server.replace("http", "ws")}/ws/${code}`, join, WebSocket });
    this.result = new Promise((resolve) =>
      this.session.result.subscribe((result) => result && resolve(result)),
    );
  }

  /** Gets ready as soon as it has been let in. */
  ready(): void {
    this.session.welcome.subscribe((welcome) => welcome && this.session.send({ type: "ready", ready: true }));
  }

  leave(): void {
    clearInterval(this.timer);
    this.session.send({ type: "leave" });
    this.session.close();
  }

  private play(): void {
    const round = this.session.round.value;
    const now = performance.now();
    round?.advance(now);
    const board = round?.board(round.seat);
    // It lets the first tick pass, so that its replay starts on an empty board.
    if (!board?.piece || board.tick === 0 || this.rests(board)) return;
    // While the clock is being corrected a tick can last, and a second drop in it would wait behind a stale plan.
    if (board.control.dropped) return;
    const plan: Action[] = this.givesUp(board)
      ? ["hard"]
      : choosePlacement(board, round.rules, round.tables, this.style);
    for (const action of plan) round.act(action, now);
  }
}
