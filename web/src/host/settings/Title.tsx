import { say } from "../../lang/say";
import type { Session } from "../../net/session";
import type { Room } from "../../net/wire";
import { MAX_TITLE_LENGTH } from "../../screens/lengths";
import { LineForm } from "../tools/LineForm";

export function Title({ session, room }: { session: Session; room: Room }) {
  return (
    <LineForm
      label={say("rules.title")}
      action={say("rules.setTitle")}
      value={room.title ?? ""}
      maxLength={MAX_TITLE_LENGTH}
      onSubmit={(title) => session.send({ type: "set_title", title })}
    />
  );
}
