import { server } from "../../account/state";
import { say } from "../../lang/say";
import { Notice } from "../../ui/Notice";
import { randomName } from "../name";
import { useTitle } from "../router";
import type { Step } from "./arrival";
import { ownPass, tabPass } from "./membership";

const title = () => say("room.thisRoomIsOpen");

export function SecondTab({ code, onStep }: { code: string; onStep(step: Step): void }) {
  useTitle(title());
  const guests = server.value?.access !== "members";
  const guest = () => ({ ...tabPass(code), guest: true, name: randomName() });
  const joinAsAnother = () => onStep({ kind: guest().seat_key ? "join" : "ask", pass: guest() });
  const watch = () => onStep({ kind: "join", pass: { ...guest(), seat_key: undefined, role: "spectator" } });
  return (
    <Notice title={title()}>
      <p class="dim">{say("room.whatShouldThisTab")}</p>
      {guests && (
        <button type="button" class="primary" onClick={joinAsAnother}>
          {say("room.joinAsAnotherPlayer")}
        </button>
      )}
      <button type="button" onClick={() => onStep({ kind: "join", pass: ownPass(code) })}>
        {say("room.takeOverSeat")}
      </button>
      {guests && (
        <button type="button" onClick={watch}>
          {say("common.watch")}
        </button>
      )}
    </Notice>
  );
}
