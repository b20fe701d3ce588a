import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnalysis } from "../coach/useAnalysis";
import { isMistake } from "../coach/wording";
import type { GradedPiece, Standing } from "../net/wire";
import type { Moment } from "./moment";
import { PlayOn } from "./PlayOn";
import { Playhead } from "./playhead";
import type { Recording } from "./recording";
import { Screen } from "./Screen";

interface Props {
  recording: Recording;
  /** With a tick, the viewer opens paused there. */
  start?: Moment;
  /** The round's id, if the server keeps it. Only then is there a coach. */
  stored?: string;
  /** What to open at once: the coach, or the practice room at the last piece. */
  opens?: string | null;
  /** The id of whoever is watching. */
  me?: string;
  /** Further buttons for the bar. They can ask what is on show. */
  tools(now: () => Required<Moment>): ComponentChildren;
}

function startAt(recording: Recording, tick?: number): Playhead {
  const playhead = new Playhead(recording);
  if (tick === undefined) playhead.toggle();
  else playhead.seek(tick);
  return playhead;
}

interface Detour {
  from: Required<Moment>;
  piece?: GradedPiece;
}

/** Plays one recording, for as long as it is mounted. */
export function Viewer(props: Props) {
  const { recording, start, stored, opens, me } = props;
  const { standings, length } = recording;
  const [playhead] = useState(() => startAt(recording, start?.tick ?? (opens ? length : undefined)));
  const [picked, pick] = useState(start?.seat);
  const followed = (standings.find(({ seat }) => seat === picked) ??
    standings.find(({ id }) => id === me) ??
    standings[0]) as Standing;
  const { seat } = followed;
  const [detour, setDetour] = useState<Detour | undefined>(
    opens === "practice" ? { from: { tick: playhead.tick.peek(), seat } } : undefined,
  );

  const [coached, setCoached] = useState(opens === "coach");
  const grading = useAnalysis(coached ? stored : undefined, seat);
  const go = (tick: number) => {
    playhead.playing.value = false;
    playhead.seek(tick);
  };
  // One who has just asked wants the first mistake, unless they have stopped at a moment of their own.
  useEffect(() => {
    const first = grading.analysis?.pieces.find(isMistake);
    if (first && (playhead.playing.peek() || playhead.tick.peek() === length)) go(first.tick);
  }, [grading.analysis]);

  if (detour) return <PlayOn recording={recording} {...detour} onClose={() => setDetour(undefined)} />;
  const playOn = (piece?: GradedPiece) => {
    go(piece?.tick ?? playhead.tick.peek());
    setDetour({ from: { tick: playhead.tick.peek(), seat }, piece });
  };
  return (
    <Screen
      {...props}
      {...{ playhead, followed, pick, go, playOn, setCoached }}
      grading={coached ? grading : undefined}
    />
  );
}
