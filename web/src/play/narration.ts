// The round in words, for those who do not see the canvas.
import { calloutsOf } from "../draw/callouts";
import { isSmall, type Panel } from "../draw/panel";
import type { Rect } from "../draw/rect";
import type { Happening, Story } from "../draw/story";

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
    const state = board.end === "finished" ? "finished" : board.end ? "out" : `${board.pending} incoming`;
    const text = `${tracks.get(seat)?.player.name}: ${board.lines} ${board.lines === 1 ? "line" : "lines"}, ${state}`;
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
  if (happening.type === "count") return happening.count ? "" : "Go";
  const own = happening.seat === round.seat;
  if (happening.type === "out" && (own || shown.includes(happening.seat))) {
    const who = own ? "You are" : `${tracks.get(happening.seat)?.player.name} is`;
    return `${who} out${living.length > 1 ? `, ${living.length} left` : ""}`;
  }
  if (!own) return "";
  if (happening.type === "finish") return "Finished";
  if (happening.type === "incoming" && happening.rows >= BIG_ATTACK) return `${happening.rows} rows incoming`;
  if (happening.type !== "lock" || happening.lock.attack < BIG_ATTACK) return "";
  const words = calloutsOf(happening.lock, happening.chain).map(({ text }) => text.toLowerCase());
  return words.join(", ");
}
