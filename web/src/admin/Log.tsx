import { useState } from "preact/hooks";
import { dateOf } from "../lang/intl";
import { say, sayIfAny } from "../lang/say";
import type { Deed, DeedList } from "../net/wire";
import { useList } from "./desk";
import { Who } from "./PlayerDialog";
import { Case, List } from "./parts";

/** An invite's id means nothing to a reader, and its note is the detail. */
const ON_INVITES = ["invite", "revoke_invite"];

function Target({ deed: { action, target } }: { deed: Deed }) {
  if (ON_INVITES.includes(action)) return null;
  const isPlayer = /^[0-9a-f-]{36}$/.test(target.id);
  return isPlayer ? <Who person={target} /> : <b>{target.id}</b>;
}

export function Log() {
  const [before, setBefore] = useState("");
  const answer = useList<DeedList>(`log?before=${before}`);
  const more = answer.value?.more;
  return (
    <>
      <List answer={answer} items={({ deeds }) => deeds} empty={say("admin.nothingDone")}>
        {(deed) => (
          <Case key={deed.id}>
            <p class="row">
              <span class="tag">{sayIfAny(`admin.deed.${deed.action}`) ?? deed.action}</span>
              <Target deed={deed} />
              {deed.detail && <q dir="auto">{deed.detail}</q>}
            </p>
            <p class="hint">
              <bdi>{deed.actor.id ? deed.actor.name || say("admin.unnamed") : say("admin.theOperator")}</bdi>{" "}
              · {dateOf(deed.done_at)}
              {deed.until && ` · ${say("admin.until", { until: dateOf(deed.until) })}`}
            </p>
          </Case>
        )}
      </List>
      <div class="row centered">
        {before && (
          <button type="button" onClick={() => setBefore("")}>
            {say("admin.newest")}
          </button>
        )}
        {more && (
          <button type="button" onClick={() => setBefore(more)}>
            {say("admin.older")}
          </button>
        )}
      </div>
    </>
  );
}
