import { cellsOf } from "../engine/piece";
import { MAX_WIDTH } from "../engine/state";
import { say } from "../lang/say";
import type { GradedPiece } from "../net/wire";
import { Recording } from "../replay/recording";
import { getScript } from "../replay/script";
import { Mosaic } from "../ui/Mosaic";
import { Outlines, pieceOf } from "./Outlines";

const MIN_ROWS = 8;

/** The stack as a piece appeared, cut to the rows around where it went and where it should have. */
export async function snapshotOf(round: string, seat: number, piece: GradedPiece, token?: string) {
  const script = await getScript(round, token);
  const recording = await Recording.of({ ...script, games: script.games.filter((fed) => fed.seat === seat) });
  const cells = recording.appearance(seat, piece.tick)?.board.cells;
  if (!cells) return;
  const ys = [piece.played, piece.better ?? piece.played].flatMap((at) =>
    cellsOf(pieceOf(at)).map(([, y]) => y),
  );
  const top = Math.max(Math.max(...ys) + 2, MIN_ROWS);
  const floor = Math.max(Math.min(Math.min(...ys) - 1, top - MIN_ROWS), 0);
  const { width } = script.round.settings;
  const rows = Array.from({ length: top - floor }, (_, i) =>
    Array.from({ length: width }, (_, x) => (cells[(top - 1 - i) * MAX_WIDTH + x] ? "G" : ".")).join(""),
  );
  return { rows, width, floor, piece };
}

type Props = NonNullable<Awaited<ReturnType<typeof snapshotOf>>>;

export function Snapshot({ rows, width, floor, piece: { played, better } }: Props) {
  return (
    <>
      <Mosaic cells={rows.join(" ")} label={say("coach.picture")} />
      <Outlines
        size={{ width, height: rows.length }}
        played={{ ...played, y: played.y - floor }}
        better={better && { ...better, y: better.y - floor }}
      />
    </>
  );
}
