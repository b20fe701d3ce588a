import { say } from "../lang/say";
import type { BanList } from "../net/wire";
import { remove, useList } from "./desk";
import { banText, Who } from "./PlayerDialog";
import { Case, List } from "./parts";

export function Bans() {
  return (
    <List
      answer={useList<BanList>("bans")}
      items={({ bans }) => bans.toReversed()}
      empty={say("admin.noBans")}
    >
      {({ target, name = "", reason, until }) => (
        <Case
          key={target}
          tools={
            <button type="button" class="small" onClick={() => remove(`bans/${encodeURIComponent(target)}`)}>
              {say("admin.liftBan")}
            </button>
          }
        >
          <p>{target.includes("/") ? <b>{target}</b> : <Who person={{ id: target, name }} />}</p>
          <p class="hint">{banText(until)}</p>
          {reason && <q dir="auto">{reason}</q>}
        </Case>
      )}
    </List>
  );
}
