import { useState } from "preact/hooks";
import { Retry } from "../coach/Retry";
import { say } from "../lang/say";
import type { GradedPiece } from "../net/wire";
import { conditions } from "../practice/choices";
import { PracticeRoom } from "../practice/PracticeRoom";
import { Sandbox } from "../practice/sandbox";
import { useBackGuard } from "../screens/router";
import { IconButton } from "../ui/Icon";
import type { Moment } from "./moment";
import { positionsUpTo } from "./positions";
import type { Recording } from "./recording";

interface Props {
  recording: Recording;
  from: Required<Moment>;
  /** The mistake to retry, if it is one. */
  piece?: GradedPiece;
  onClose(): void;
}

/** The practice room at a moment of a replay. */
export function PlayOn({ recording, from, piece, onClose }: Props) {
  const [sandbox] = useState(
    () => new Sandbox(positionsUpTo(recording, from, piece ? "appeared" : "now"), conditions.peek()),
  );
  useBackGuard(onClose);
  const back = <IconButton icon="back" label={say("replay.backToReplay")} onClick={onClose} />;
  return piece ? (
    <Retry sandbox={sandbox} piece={piece} back={back} />
  ) : (
    <PracticeRoom sandbox={sandbox} back={back} />
  );
}
