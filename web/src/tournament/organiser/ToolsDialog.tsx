import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import { navigate } from "../../screens/router";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { keep } from "../data/keys";
import type { Organising } from "../here";
import { matchName } from "../wording";
import { StreamButtons } from "./StreamButtons";

/** What the organiser can do with the whole tournament. */
export function ToolsDialog({ onClose, ...here }: Organising & { onClose(): void }) {
  const { t, link, organiser } = here;
  const [asking, setAsking] = useState<"end" | "delete">();
  const cancel = () => setAsking(undefined);
  const featured = t.matchById.get(t.stream.match);

  async function end() {
    if (await organiser.attempt("/end", {})) onClose();
  }

  async function erase() {
    if (!(await organiser.attempt(""))) return;
    keep(t.id, { organiser: undefined, entrant: undefined });
    navigate("./", { replace: true });
  }

  return (
    <Dialog title="Organiser's tools" onClose={onClose}>
      <div class="field">
        <h3>Share the role</h3>
        <CopyButton text={`${link}#organiser=${organiser.key}`} label="Copy the organiser's link" />
        <p class="hint">
          Whoever opens it can do all that you can. Keep a copy: without it, only this browser has the role.
        </p>
      </div>
      <div class="field">
        <h3>Stream</h3>
        <CopyButton text={`${link}?caster`} label="Copy the caster link" />
        <p class="hint">
          In OBS, add it once as a browser source.{" "}
          {featured ? `It shows ${matchName(t, featured)}.` : "Open a match in the bracket to feature it."}
        </p>
        {featured && <StreamButtons {...here} match={featured.id} />}
      </div>
      <div class="row member-tools">
        {t.state === "running" && (
          <button type="button" class="danger" onClick={() => setAsking("end")}>
            End the tournament
          </button>
        )}
        <button type="button" class="danger" onClick={() => setAsking("delete")}>
          Delete the tournament
        </button>
      </div>
      {asking === "end" && (
        <Confirm title="End the tournament?" action="End it" onConfirm={end} onClose={cancel}>
          Open matches are called off, and the standings stay as they are. It cannot be resumed.
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm title="Delete the tournament?" action="Delete it" onConfirm={erase} onClose={cancel}>
          Its page, bracket and standings are gone for good. The pages of its matches stay.
        </Confirm>
      )}
    </Dialog>
  );
}
