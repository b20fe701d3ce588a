import { apply } from "../engine/action";
import { queuedRows } from "../engine/garbage";
import { type Action, type Board, copyGame, type Ruleset } from "../engine/state";
import { step } from "../engine/step";
import type { Input } from "./input";
import { landingOf } from "./landing";
import { MAX_LEAD } from "./wire";

/** A game that is further ahead of the room than this goes back, rather than wait for it. */
const MAX_WAIT_TICKS = 60;
/** The ticks from one stamp to a report of the next: sooner when somebody is waiting for it. */
const REPORT_AFTER = { awaited: 6, idle: 30 };
/** With this many actions unconfirmed, further ones are refused. Resending them stays within the server's bursts. */
const MAX_UNCONFIRMED = 400;
/** Nor are any taken once the server has confirmed nothing for this many ticks: the server's game has moved on. */
const MAX_SILENCE = 180;

/**
 * The player's own game, ahead of the server: the last confirmed board, with the unconfirmed inputs played on
 * a copy of it. It reads no clock and has no socket. Its owner tells it the tick, and carries its inputs.
 */
export class Prediction {
  private confirmed: Board;
  private game: Board;
  /** The tick that the game should be at. It trails that while it waits for pieces. */
  private tick: number;
  /** By how much that is ahead of the round, as it is after a pause that was heard of late. */
  private lead = 0;

  private unconfirmed: Input[] = [];
  /** The newest input, as long as it has never been sent and so can take more actions. */
  private draft: Input | undefined;
  /** Actions that wait for the next tick, because the open one has taken all it can. */
  private deferred: Action[] = [];
  private seq: number;
  private sentSeq: number;

  private stampedTick: number;
  private awaitedTick = -1;
  /** The tick at which the connection was lost, until the server is heard again. */
  private cutAt = Infinity;

  constructor(
    private readonly ruleset: Ruleset,
    board: Board,
  ) {
    this.confirmed = copyGame(board);
    this.game = copyGame(board);
    this.tick = this.stampedTick = board.tick;
    this.seq = this.sentSeq = board.ack;
  }

  get board(): Readonly<Board> {
    const { game } = this;
    game.pending = queuedRows(game);
    game.due = queuedRows(game, game.tick);
    return game;
  }

  /** Whether actions are refused, because the server has stopped confirming them. */
  get stalled(): boolean {
    const since = Math.min(this.unconfirmed[0]?.tick ?? Infinity, this.cutAt);
    return !this.confirmed.end && this.tick - since > MAX_SILENCE;
  }

  /** Takes the server's word for the board, and plays what it has not yet seen on top. */
  confirm(board: Board): void {
    const serverForgot = board.ack < this.confirmed.ack || board.tick < this.confirmed.tick;
    this.confirmed = copyGame(board);
    this.cutAt = Infinity;
    this.seq = Math.max(this.seq, board.ack);
    this.unconfirmed = this.unconfirmed.filter((input) => input.seq > board.ack);
    if (serverForgot) this.abandon();
    else this.replay();
  }

  /** Forgets all that is unconfirmed, and goes back to the server's board. */
  abandon(): void {
    this.unconfirmed = [];
    this.rewind(this.confirmed.tick);
  }

  /** Runs the game up to the round's tick. If the game is a little ahead, it stands still. */
  advance(tick: number): void {
    if (this.tick > tick + MAX_WAIT_TICKS) this.rewind(tick);
    this.tick = Math.max(this.tick, tick);
    this.lead = this.tick - tick;
    const { game } = this;
    while (game.piece && game.tick < this.tick) {
      const { piece, tick: closing } = game;
      step(game, this.ruleset);
      if (game.piece !== piece) this.reportPast(closing);
      this.takeDeferred();
    }
  }

  /** Takes an action in the open tick, or in the first one that has room for it. */
  act(action: Action): void {
    if (this.stalled || this.backlog() >= MAX_UNCONFIRMED) return;
    this.deferred.push(action);
    this.takeDeferred();
  }

  /** Has the server told soon that the game is past a tick. */
  reportPast(tick: number): void {
    this.awaitedTick = Math.max(this.awaitedTick, tick);
  }

  /** The inputs to send now: those not yet sent, or else a report of the tick if one is due. */
  takeInputs(): Input[] {
    // The server would clamp a stamp that is further ahead of the room.
    if (this.lead > MAX_LEAD) return [];
    if (this.sentSeq >= this.seq) this.report();
    const inputs = this.unconfirmed.filter((input) => input.seq > this.sentSeq);
    this.sentSeq = this.seq;
    this.draft = undefined;
    return inputs;
  }

  /** Makes {@link takeInputs} return every unconfirmed input again. */
  resend(): void {
    this.sentSeq = this.confirmed.ack;
  }

  /** Notes that the connection is lost, and with it whatever was on its way. */
  cut(): void {
    this.cutAt = Math.min(this.cutAt, this.tick);
    this.resend();
  }

  private backlog(): number {
    return this.unconfirmed.reduce((sum, input) => sum + (input.actions.length || 1), this.deferred.length);
  }

  private takeDeferred(): void {
    const { game, deferred } = this;
    for (let action = deferred[0]; action; deferred.shift(), action = deferred[0]) {
      const { piece, pieces, tick } = game;
      const { actions } = game.control;
      const landing = action === "hard" ? landingOf(game, this.ruleset.rules) : undefined;
      if (!apply(game, this.ruleset, action)) return;
      // An action that moves nothing, such as a key held against a wall, is neither counted nor sent.
      if (game.piece === piece) game.control.actions = actions;
      else Object.assign(this.stamp(tick, pieces), landing && { landing }).actions.push(action);
    }
  }

  private stamp(tick: number, piece: number): Input {
    if (this.draft?.tick !== tick || this.draft.piece !== piece) {
      this.draft = { seq: ++this.seq, tick, piece, actions: [] };
      this.unconfirmed.push(this.draft);
    }
    this.stampedTick = tick;
    return this.draft;
  }

  private report(): void {
    const { game } = this;
    // A game that ends in a step stays at that tick, but the server must be told to run it.
    const tick = game.end ? game.tick + 1 : game.tick;
    const due =
      this.stampedTick + (this.stampedTick <= this.awaitedTick ? REPORT_AFTER.awaited : REPORT_AFTER.idle);
    if (this.confirmed.end || tick <= this.stampedTick || this.tick < due) return;
    if (this.backlog() < MAX_UNCONFIRMED) this.stamp(tick, game.pieces);
  }

  private rewind(tick: number): void {
    this.tick = tick;
    this.lead = 0;
    this.stampedTick = Math.min(this.stampedTick, tick);
    this.unconfirmed = this.unconfirmed.filter((input) => input.tick <= tick);
    this.deferred = [];
    this.draft = undefined;
    this.replay();
  }

  /** Treats the unconfirmed inputs as the server will. */
  private replay(): void {
    const game = copyGame(this.confirmed);
    const runTo = (tick: number) => {
      while (game.piece && game.tick < tick) step(game, this.ruleset);
    };
    for (const input of this.unconfirmed) {
      runTo(input.tick);
      if (input.piece !== game.pieces) continue;
      for (const action of input.actions) {
        if (action === "hard" && input.landing !== landingOf(game, this.ruleset.rules)) break;
        while (!apply(game, this.ruleset, action)) runTo(game.tick + 1);
      }
    }
    runTo(this.tick);
    this.game = game;
  }
}
