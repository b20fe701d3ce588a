import type { Board } from "../engine/state";
import { shownName } from "../net/bots";
import type { Entrant, Script, Standing } from "../net/wire";
import { MAX_LEAD } from "../net/wire";
import { deletedName } from "../profile/wording";
import { type Mark, Reel } from "./reel";

/** Preparing a large round lets the page breathe this often. */
const SLICE_MS = 40;

interface Attack {
  tick: number;
  victim: number;
}

/** A whole round that can be looked at in any tick. */
export class Recording {
  /** Best first, each with a name. */
  readonly standings: Standing[];
  /** By seat, with the wins that they began the round with. */
  readonly players: Entrant[];
  /** The last tick in which anything happens. */
  readonly length: number;
  private readonly attacks: Map<number, Attack[]>;

  private constructor(
    readonly script: Script,
    private readonly reels: Map<number, Reel>,
  ) {
    this.standings = script.round.standings.map((s) => ({ ...s, name: shownName(s) || deletedName() }));
    this.players = this.standings
      .map((s) => ({ ...s, wins: script.round.winners.includes(s.seat) ? Math.max(s.wins - 1, 0) : s.wins }))
      .sort((a, b) => a.seat - b.seat);
    this.length = Math.max(...[...reels.values()].map((reel) => reel.length));
    this.attacks = attacksBySender(script);
  }

  static async of(script: Script): Promise<Recording> {
    const reels = new Map<number, Reel>();
    let restedAt = performance.now();
    for (const fed of script.games) {
      const standing = script.round.standings.find(({ seat }) => seat === fed.seat);
      if (standing) reels.set(fed.seat, new Reel(script, fed, standing));
      if (performance.now() - restedAt < SLICE_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      restedAt = performance.now();
    }
    return new Recording(script, reels);
  }

  /** Good until the next call for that seat. Its target is whoever its next attack hits, or its last one did. */
  board(seat: number, tick: number): Readonly<Board> | undefined {
    const board = this.reels.get(seat)?.windTo(tick);
    const attacks = this.attacks.get(seat) ?? [];
    // An attack is dated by the room's clock, which its sender's game may lead.
    const next = attacks.find((attack) => attack.tick >= tick - MAX_LEAD) ?? attacks.at(-1);
    if (board) board.target = next?.victim ?? -1;
    return board;
  }

  /** How many pieces the seat had been dealt, as of its last board. */
  dealt(seat: number): number {
    return this.reels.get(seat)?.dealt ?? 0;
  }

  /** The seat's game as a piece appeared, which is at tick 0 or at one of its marks. */
  appearance(seat: number, tick: number) {
    return this.reels.get(seat)?.appearance(tick);
  }

  marks(seat: number): readonly Mark[] {
    return this.reels.get(seat)?.marks ?? [];
  }
}

/** A replay does not say who aimed at whom, but each batch of garbage names its sender. */
function attacksBySender({ games, round }: Script): Map<number, Attack[]> {
  const attacks = new Map<number, Attack[]>(games.map(({ seat }) => [seat, []]));
  for (const { seat, garbage } of games) {
    for (const { from, ready } of garbage.flatMap(({ add }) => add.slice(-1))) {
      attacks.get(from)?.push({ tick: ready - round.settings.garbage_delay, victim: seat });
    }
  }
  for (const list of attacks.values()) list.sort((a, b) => a.tick - b.tick);
  return attacks;
}
