import { MAX_LARGE } from "./gallery";
import type { Cast } from "./layout";
import type { Story, Track } from "./story";
import type { View } from "./view";

const MAX_FEATURED = 3;

/** How long a choice of boards stands, so that the picture is calm. */
const DWELL_MS = 2500;
/** How long the own board stays up after it is lost. */
const LINGER_MS = 1500;

/** Chooses the boards that are drawn large. */
export class Director {
  private cast: Cast = { main: null, featured: [] };
  private picked: number | null = null;
  private chosenAt = -Infinity;
  private chosenFor = "";

  constructor(private readonly story: Story) {}

  /** Features a seat, or follows it once the own game is lost. */
  pick(seat: number) {
    this.picked = seat;
    this.chosenAt = -Infinity;
  }

  choose(view: View, now: number): Cast {
    const own = this.story.tracks.get(this.story.round.seat ?? -1);
    const wanted = JSON.stringify([view, own && lost(own, now)]);
    if (wanted !== this.chosenFor || now - this.chosenAt >= DWELL_MS) {
      const main = this.mainOf(view, now);
      this.cast = { main, featured: this.featuredWith(main) };
      [this.chosenFor, this.chosenAt] = [wanted, now];
    }
    return this.cast;
  }

  private mainOf(view: View, now: number): number | null {
    const { tracks, round, living } = this.story;
    if (view.kind === "follow") {
      return view.seat !== "leader" && tracks.has(view.seat) ? view.seat : (this.ranking()[0] ?? null);
    }
    const own = view.kind === "player" && round.seat !== null && tracks.get(round.seat);
    if (!own) return null;
    if (!lost(own, now)) return round.seat;
    if (living.length < 2) return this.cast.main ?? round.seat;

    const mates = living.filter(({ player }) => player.team && player.team === own.player.team).map(seatOf);
    return this.alive([this.picked, this.cast.main, ...mates, ...this.ranking()])[0] ?? round.seat;
  }

  private featuredWith(main: number | null): number[] {
    const { tracks, living } = this.story;
    if (main === null || tracks.size <= MAX_LARGE) return [];
    const attackers = living.filter((track) => track.seen?.target === main).map(seatOf);
    const wanted = [this.picked, tracks.get(main)?.seen?.target, ...attackers, ...this.ranking()];
    return [...new Set(this.alive(wanted))].filter((seat) => seat !== main).slice(0, MAX_FEATURED);
  }

  /** The living, by rows sent. */
  private ranking(): number[] {
    return this.story.living.sort((a, b) => (b.seen?.sent ?? 0) - (a.seen?.sent ?? 0)).map(seatOf);
  }

  private alive(seats: (number | null | undefined)[]): number[] {
    return seats.filter((seat): seat is number => this.story.tracks.get(seat ?? -1)?.out === false);
  }
}

const lost = (track: Track, now: number) => track.out && now - track.outAt >= LINGER_MS;
const seatOf = (track: Track) => track.player.seat;
