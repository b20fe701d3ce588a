import { useState } from "preact/hooks";
import { say } from "../lang/say";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import type { Here } from "./here";
import { ToolsDialog } from "./organiser/ToolsDialog";
import { Invitation } from "./signup/Invitation";
import { progress, termsSummary } from "./wording";

export function Heading(here: Here) {
  const { t, link, organiser } = here;
  const [open, setOpen] = useState<"link" | "tools">();
  const close = () => setOpen(undefined);
  return (
    <header class="tournament-head">
      <div>
        <p class="eyebrow">{progress(t)}</p>
        <h1>
          <bdi>{t.name}</bdi>
        </h1>
      </div>
      <ul class="row" aria-label={say("tournament.terms")}>
        {termsSummary(t).map((term) => (
          <li key={term} class="tag">
            {term}
          </li>
        ))}
      </ul>
      <div class="row">
        {t.state !== "sign_up" && (
          <button type="button" onClick={() => setOpen("link")}>
            <Icon name="qr" />
            <span class="share-label">{say("common.share")}</span>
          </button>
        )}
        {organiser && (
          <button type="button" onClick={() => setOpen("tools")}>
            <Icon name="crown" />
            {say("common.organisersTools")}
          </button>
        )}
      </div>
      {open === "link" && (
        <Dialog title={say("tournament.shareTheTournament")} onClose={close}>
          <Invitation link={link} />
        </Dialog>
      )}
      {open === "tools" && organiser && <ToolsDialog {...here} organiser={organiser} onClose={close} />}
    </header>
  );
}
