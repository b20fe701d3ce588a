import { useState } from "preact/hooks";
import { Confirm } from "../../host/tools/Confirm";
import { say } from "../../lang/say";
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
    <Dialog title={say("common.organisersTools")} onClose={onClose}>
      <div class="field">
        <h3>{say("organiser.shareTheRole")}</h3>
        <CopyButton text={`${link}#organiser=${organiser.key}`} label={say("organiser.copyOrganisersLink")} />
        <p class="hint">{say("organiser.whoeverOpensItCan")}</p>
      </div>
      <div class="field">
        <h3>{say("organiser.stream")}</h3>
        <CopyButton text={`${link}?caster`} label={say("organiser.copyCasterLink")} />
        <p class="hint">
          {say("organiser.inObsAddIt")}{" "}
          {featured
            ? say("organiser.itShowsMatch", { match: matchName(t, featured) })
            : say("organiser.openMatchInBracket")}
        </p>
        {featured && <StreamButtons {...here} match={featured.id} />}
      </div>
      <div class="row member-tools">
        {t.state === "running" && (
          <button type="button" class="danger" onClick={() => setAsking("end")}>
            {say("organiser.endTheTournament")}
          </button>
        )}
        <button type="button" class="danger" onClick={() => setAsking("delete")}>
          {say("organiser.deleteTheTournament")}
        </button>
      </div>
      {asking === "end" && (
        <Confirm
          title={say("organiser.endTheTournamentQuestion")}
          action={say("organiser.endIt")}
          onConfirm={end}
          onClose={cancel}
        >
          {say("organiser.openMatchesAreCalled")}
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm
          title={say("organiser.deleteTheTournamentQuestion")}
          action={say("organiser.deleteIt")}
          onConfirm={erase}
          onClose={cancel}
        >
          {say("organiser.itsPageBracketAndStandings")}
        </Confirm>
      )}
    </Dialog>
  );
}
