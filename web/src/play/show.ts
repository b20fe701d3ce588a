import { Crowd } from "../draw/crowd";
import { Director } from "../draw/director";
import { arrange, type Cast, type Layout } from "../draw/layout";
import { paint } from "../draw/paint";
import { isSmall, type Panel } from "../draw/panel";
import type { Context } from "../draw/pen";
import { Pictures } from "../draw/pictures";
import { contains } from "../draw/rect";
import type { Scene } from "../draw/scene";
import { type Happening, Story } from "../draw/story";
import type { View } from "../draw/view";
import type { Round } from "../engine/round";
import { touchInsets } from "../input/controls";
import type { Finesse } from "../input/finesse";
import { tongue } from "../lang/say";
import type { Entrant } from "../net/wire";
import { MAX_FOCUS } from "../net/wire";
import { prefs, reducedMotion } from "../prefs/prefs";
import { notesOf } from "../sound/notes";
import { sound } from "../sound/synth";
import { feel } from "./haptics";
import { announce, type Summary, summarize } from "./narration";

/** What the page asks of a show. It is read afresh each frame. */
export interface Cues {
  view: View;
  pings: readonly number[];
  seated?: readonly Entrant[];
  /** Whether to leave room for the touch buttons. */
  playable: boolean;
  onFocus?: (seats: number[]) => void;
  onSummaries(summaries: Summary[]): void;
  onAnnouncement(text: string): void;
}

const SUMMARY_MS = 500;
/** When the effects of a paused or finished round have played out, it is drawn only as often as it is summarized. */
const SETTLE_MS = 1600;
/** How loud other boards' clears and knockouts are, beside the main one's. */
const OFFSTAGE = 0.3;

/** Presents one round on a canvas: in picture, sound and words. */
export class Show {
  /** Of the own seat, once a piece has been played here. */
  finesse: Finesse | undefined;
  private readonly story: Story;
  private readonly director: Director;
  private readonly pictures = new Pictures<Scene>();
  private readonly crowd: Crowd;
  private layout: Layout = { panels: [] };
  private small: Panel[] = [];
  private shown: number[] = [];
  private paintCharge: Scene["paintCharge"];
  private look: Scene["look"] | undefined;
  /** How often the preferences have changed, which is cheaper to compare than they are. */
  private restyles = 0;
  private ratio = 1;
  private livelyAt = 0;
  private summarizedAt = -Infinity;
  private readonly latest = new Map<string, string>();

  constructor(
    private readonly round: Round,
    private readonly ctx: Context,
    crowdCtx: Context,
  ) {
    this.crowd = new Crowd(crowdCtx);
    this.story = new Story(round);
    this.director = new Director(this.story);
    if (!round.rules.surge_at) return;
    import("../draw/charge").then(
      ({ paintCharge }) => {
        this.paintCharge = paintCharge;
      },
      () => {}, // the call-outs still tell of the chain and the surge
    );
  }

  /** The size of the main board's cells, in CSS pixels. */
  get cellPx(): number {
    return (this.layout.panels[0]?.cell ?? 1) / this.ratio;
  }

  /** Features the board at a point in CSS pixels, and returns its seat. */
  pick(x: number, y: number): number | undefined {
    const seat = this.layout.panels.findLast(({ box }) =>
      contains(box, x * this.ratio, y * this.ratio),
    )?.seat;
    if (seat !== undefined && seat !== this.round.seat) this.director.pick(seat);
    return seat;
  }

  frame(now: number, ratio: number, cues: Cues) {
    const { ctx, story, pictures } = this;
    story.rescore(cues.seated ?? []);
    const news = story.update(now);
    const cast = this.director.choose(cues.view, now);
    this.ratio = ratio;
    const moved = this.rearrange(cast, cues);
    if (moved || news.length > 0 || this.round.startsIn(now) !== Infinity) this.livelyAt = now;
    if (now - this.livelyAt > SETTLE_MS && now - this.summarizedAt < SUMMARY_MS) return;

    const look = prefs.peek();
    const calm = reducedMotion() || look.effects === 0;
    const overlay = cues.view.kind === "caster";
    if (look !== this.look) this.restyles++;
    this.look = look;
    const restyled = this.changed("look", [
      this.restyles,
      overlay,
      ratio,
      document.fonts.status,
      tongue().tag,
    ]);
    if (restyled) pictures.clear();
    if (restyled || moved) this.fitCrowd();
    // A stream's browser has nobody at it to ask for figures.
    const chosen = overlay ? { ...look, showFigures: true } : look;
    const { finesse, paintCharge } = this;
    const { pings } = cues;
    const scene = {
      ctx,
      story,
      pictures,
      now,
      ratio,
      main: cast.main,
      pings,
      chosen,
      finesse,
      paintCharge,
      look,
      calm,
      overlay,
    };
    this.crowd.paint(scene, this.small);
    paint(scene, this.layout);

    for (const happening of news) this.voice(happening, cast.main, cues.playable);
    const words = news.map((happening) => announce(story, happening, this.shown)).filter(Boolean);
    if (words.length > 0) cues.onAnnouncement(words.join(". "));
    if (now - this.summarizedAt < SUMMARY_MS) return;
    this.summarizedAt = now;
    const summaries = summarize(story, this.layout.panels, ratio);
    if (this.changed("summaries", summaries)) cues.onSummaries(summaries);
  }

  /** Lays the boards out afresh if anything has changed that moves them, and says whether it had. */
  private rearrange(cast: Cast, { view, playable, onFocus }: Cues): boolean {
    const { ratio, round } = this;
    const { width, height } = this.ctx.canvas;
    const { left, right, bottom } = playable
      ? touchInsets(width / ratio, height / ratio)
      : { left: 0, right: 0, bottom: 0 };
    const area = { x: left * ratio, y: 0, w: width - (left + right) * ratio, h: height - bottom * ratio };
    const caster = view.kind === "caster";
    const order = caster ? view.order : undefined;

    if (!this.changed("layout", [area, ratio, caster, order, cast])) return false;

    this.layout = arrange({ ...cast, area, ratio, caster, order, size: round.rules, players: round.players });
    this.small = this.layout.panels.filter(isSmall);
    this.shown = this.layout.panels.filter((panel) => !isSmall(panel)).map((panel) => panel.seat);
    this.summarizedAt = -Infinity;
    const focus = this.shown.filter((seat) => seat !== round.seat).slice(0, MAX_FOCUS);
    if (this.changed("focus", focus)) onFocus?.(focus);
    return true;
  }

  /** Blanks the crowd if its places or its look have changed. Featuring other boards changes neither. */
  private fitCrowd() {
    const places = this.small.map(({ box }) => box);
    const { canvas } = this.ctx;
    const basis = [places, canvas.width, canvas.height, this.latest.get("look")];
    if (this.changed("crowd", basis)) this.crowd.reset(places.length, canvas, this.ratio);
  }

  private voice(happening: Happening, main: number | null, playable: boolean) {
    if (happening.type === "count") return sound(notesOf(happening));
    const might = this.story.tracks.get(happening.seat)?.lock?.might ?? 0;
    if (playable && happening.seat === this.round.seat) feel(happening, might);
    if (happening.seat === main) sound(notesOf(happening, might));
    else if (this.shown.includes(happening.seat)) {
      const cleared = main === null && happening.type === "lock" && happening.lock.cleared !== 0;
      if (cleared || happening.type === "out") sound(notesOf(happening, might), OFFSTAGE);
    }
  }

  /** Whether a value differs from the last one of that name. */
  private changed(name: string, value: unknown): boolean {
    const before = this.latest.get(name);
    this.latest.set(name, JSON.stringify(value));
    return before !== this.latest.get(name);
  }
}
