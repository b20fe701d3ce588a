import { useState } from "preact/hooks";
import { say } from "../lang/say";
import { useMedia } from "../screens/room/useMedia";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton, type IconName } from "../ui/Icon";
import type { Here } from "./here";
import { ToolsDialog } from "./organiser/ToolsDialog";
import { Invitation } from "./signup/Invitation";
import { progress, termsSummary } from "./wording";

export function Heading(here: Here) {
  const { t, link, organiser } = here;
  const [open, setOpen] = useState<"link" | "tools">();
  const close = () => setOpen(undefined);
  const started = t.state !== "sign_up";
  const terse = useMedia("(max-width: 36rem)") && started;
  const opener = (dialog: typeof open, icon: IconName, label: string) =>
    terse ? (
      <IconButton icon={icon} label={label} onClick={() => setOpen(dialog)} />
    ) : (
      <button type="button" onClick={() => setOpen(dialog)}>
        <Icon name={icon} />
        {label}
      </button>
    );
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
        {started && opener("link", "qr", say("common.share"))}
        {organiser && opener("tools", "crown", say("common.organisersTools"))}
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
