import { Notice } from "../../ui/Notice";
import { randomName } from "../name";
import { useTitle } from "../router";
import type { Step } from "./arrival";
import { ownPass, tabPass } from "./membership";

const TITLE = "This room is open in another tab";

export function SecondTab({ code, onStep }: { code: string; onStep(step: Step): void }) {
  useTitle(TITLE);
  const guest = () => ({ ...tabPass(code), guest: true, name: randomName() });
  const joinAsAnother = () => onStep({ kind: guest().seat_key ? "join" : "ask", pass: guest() });
  const watch = () => onStep({ kind: "join", pass: { ...guest(), seat_key: undefined, role: "spectator" } });
  return (
    <Notice title={TITLE}>
      <p class="dim">What should this tab do?</p>
      <button type="button" class="primary" onClick={joinAsAnother}>
        Join as another player
      </button>
      <button type="button" onClick={() => onStep({ kind: "join", pass: ownPass(code) })}>
        Take over the seat
      </button>
      <button type="button" onClick={watch}>
        Watch
      </button>
    </Notice>
  );
}
