// The round in words, for those who do not see the canvas.
import { calloutsOf } from "../draw/callouts";
import { isSmall, type Panel } from "../draw/panel";
import type { Rect } from "../draw/rect";
import type { Happening, Story } from "../draw/story";
import { listOf } from "../lang/intl";
import { say } from "../lang/say";
import { prefs } from "../prefs/prefs";

export interface Summary {
  seat: number;
  text: string;
  /** The board's field, in CSS pixels. */
  field: Rect;
}

/** Smaller attacks come too often to be read out. */
const BIG_ATTACK = 4;

export function summarize({ round, tracks }: Story, panels: readonly Panel[], ratio: number): Summary[] {
  return panels.flatMap((panel) => {
    const { seat, field } = panel;
    const board = round.board(seat);
    if (!board || isSmall(panel)) return [];
    const state = board.end === "finished" ? "finished" : board.end ? "out" : "playing";
    const text = say("stage.boardSummary", {
      name: tracks.get(seat)?.player.name,
      lines: board.lines,
      state,
      rows: board.pending,
    });
    return {
      seat,
      text,
      field: { x: field.x / ratio, y: field.y / ratio, w: field.w / ratio, h: field.h / ratio },
    };
  });
}

/** What to say of a happening, which for most is nothing. `shown` are the seats that are drawn large. */
export function announce(
  { round, tracks, living }: Story,
  happening: Happening,
  shown: readonly number[],
): string {
  if (happening.type === "count") return happening.count ? "" : say("stage.saidGo");
  const own = happening.seat === round.seat;
  if (happening.type === "out" && (own || shown.includes(happening.seat))) {
    const left = living.length > 1 ? living.length : 0;
    if (own) return say("stage.youAreOut", { left });
    return say("stage.otherIsOut", { name: tracks.get(happening.seat)?.player.name, left });
  }
  if (!own) return "";
  if (happening.type === "finish") return say("stage.finished");
  if (happening.type === "incoming" && happening.rows >= BIG_ATTACK)
    return say("stage.rowsIncoming", { rows: happening.rows });
  if (happening.type !== "lock" || happening.lock.attack < BIG_ATTACK) return "";
  const words = calloutsOf(happening.lock, happening.chain, prefs.peek().showFigures).map(({ text }) =>
    text.toLowerCase(),
  );
  return listOf(words);
}
