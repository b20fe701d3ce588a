import type { Round } from "../engine/round";
import { TICK_RATE } from "../engine/state";
import type { Entrant } from "../net/wire";
import { type BoardEvent, observe, type Seen, see } from "./events";
import { BIG, mightOf, mightOfRows } from "./might";

export type Locked = Extract<BoardEvent, { type: "lock" }> & {
  at: number;
  /** Its attack, with those that came before it at gaps of up to a second. It is 0 without an attack. */
  spike: number;
  might: number;
};

/** What is known of a seat beyond its board. */
export interface Track {
  player: Entrant;
  seen?: Seen;
  out: boolean;
  outAt: number;
  knockouts: number;
  lock?: Locked;
  /** The last lock that cleared or spun. It outlives the plain locks that follow. */
  feat?: Locked;
  /** The latest spike. Boards tell only their own player of it. */
  spike?: { rows: number; tick: number };
  /** The latest big attack on it. */
  struck?: Flight;
}

export interface Flight {
  from: number;
  to: number;
  rows: number;
  at: number;
  surge: boolean;
}

export interface Knockout {
  victim: Entrant;
  by?: Entrant;
  at: number;
}

/** What the player should hear or be told of. A count of 0 is the start. */
export type Happening = (BoardEvent & { seat: number }) | { type: "count"; count: number };

const MAX_FLIGHTS = 32;
const MAX_FEED = 8;

/** The recent past of a round, from which effects are drawn. Past their limits, the oldest entries go. */
export class Story {
  readonly tracks = new Map<number, Track>();
  flights: Flight[] = [];
  /** Newest first. */
  feed: Knockout[] = [];
  /** The countdown's number and when it came up; Infinity while there is none to count from. */
  countdown = { count: Infinity, at: 0 };

  constructor(readonly round: Round) {
    for (const player of round.players) {
      this.tracks.set(player.seat, { player, out: false, outAt: -Infinity, knockouts: 0 });
    }
  }

  get living(): Track[] {
    return [...this.tracks.values()].filter((track) => !track.out);
  }

  /** Takes newer wins than those that the round began with. */
  rescore(players: readonly Entrant[]) {
    for (const { seat, id, wins } of players) {
      const track = this.tracks.get(seat);
      if (track?.player.id === id && track.player.wins !== wins) track.player = { ...track.player, wins };
    }
  }

  /** Looks at every board, and returns what is new. */
  update(now: number): Happening[] {
    const news = this.count(now);
    for (const [seat, track] of this.tracks) {
      const board = this.round.board(seat);
      if (!board) continue;
      track.out = board.end !== "" && board.end !== "finished";
      track.seen ??= see(board);
      for (const event of observe(track.seen, board)) {
        this.record(track, event, board.end === "forfeit" ? -1 : board.hit_by, now);
        news.push({ ...event, seat });
      }
    }
    return news;
  }

  private count(now: number): Happening[] {
    const count = Math.max(0, Math.ceil(this.round.startsIn(now) / 1000));
    const before = this.countdown.count;
    // A correction of the clock can set the count back by one, and must not repeat it.
    if (count === before || count === before + 1) return [];
    if (count === 0 && before === Infinity) return [];
    this.countdown = { count, at: now };
    return count === Infinity ? [] : [{ type: "count", count }];
  }

  private addToSpike(track: Track, rows: number): number {
    const { tick } = this.round;
    const before = track.spike && Math.abs(tick - track.spike.tick) <= TICK_RATE ? track.spike.rows : 0;
    track.spike = { rows: before + rows, tick };
    return track.spike.rows;
  }

  private record(track: Track, event: BoardEvent, hitBy: number, at: number) {
    if (event.type === "lock") {
      const spike = event.lock.attack && this.addToSpike(track, event.lock.attack);
      track.lock = { ...event, at, spike, might: mightOf(event.lock, event.chain, spike) };
      if (event.lock.cleared || event.lock.spin !== "none") track.feat = track.lock;
    } else if (event.type === "attack") {
      const surge = !!track.lock?.lock.surge;
      const flight = { from: track.player.seat, to: event.target, rows: event.rows, at, surge };
      this.flights = [...this.flights.slice(1 - MAX_FLIGHTS), flight];
      const target = this.tracks.get(event.target);
      if (target && mightOfRows(event.rows) >= BIG) target.struck = flight;
    } else if (event.type === "out") {
      const by = this.tracks.get(hitBy);
      if (by) by.knockouts++;
      track.outAt = at;
      this.feed = [{ victim: track.player, by: by?.player, at }, ...this.feed].slice(0, MAX_FEED);
    }
  }
}
