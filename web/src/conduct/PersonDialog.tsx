import { useState } from "preact/hooks";
import { change } from "../account/change";
import { account } from "../account/state";
import { say } from "../lang/say";
import { request } from "../net/api";
import type { Named, NewReport, ReportKind } from "../net/wire";
import { ensureToken } from "../screens/identity";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Refusal } from "../ui/Refusal";
import { toast, toastError } from "../ui/Toasts";
import { useSubmit } from "../ui/useSubmit";
import type { Scene } from "./scene";

const MAX_COMMENT = 300;

interface Props {
  person: Named;
  scene?: Scene;
  onClose(): void;
}

export function ReportForm({ person, scene: { code, line, round } = {}, onClose }: Props) {
  const played = round?.players.includes(person.id);
  const kinds: ReportKind[] = [
    ...(line ? ["chat" as const] : []),
    ...(played ? ["round" as const] : []),
    "name",
  ];
  const [kind, setKind] = useState(kinds[0] ?? "name");
  const [comment, setComment] = useState("");
  const { submit, busy, refusal } = useSubmit(async () => {
    const body: NewReport = { player: person.id, comment };
    if (kind === "chat") body.line = line?.n;
    if (kind === "round") body.round = round?.id;
    await request(code ? `rooms/${code}/reports` : "reports", {
      method: "POST",
      body,
      token: await ensureToken(),
    });
    toast(say("conduct.reportSent"));
    onClose();
  });
  return (
    <form class="stack" onSubmit={submit}>
      {kinds.length > 1 && (
        <Choice
          label={say("conduct.whatToReport")}
          options={kinds.map((option) => [option, say(`conduct.kind.${option}`)] as const)}
          value={kind}
          onChange={setKind}
        />
      )}
      {kind !== "round" && (
        <blockquote class="quoted" dir="auto">
          {kind === "chat" ? line?.text : person.name}
        </blockquote>
      )}
      <p class="hint">{say(`conduct.attached.${kind}`)}</p>
      <label class="field">
        <span class="eyebrow">{say("conduct.comment")}</span>
        <input
          dir="auto"
          maxLength={MAX_COMMENT}
          value={comment}
          onInput={(event) => setComment(event.currentTarget.value)}
        />
      </label>
      <Refusal text={refusal} />
      <button type="submit" class="primary" disabled={busy}>
        {say("conduct.sendReport")}
      </button>
    </form>
  );
}

export function PersonDialog(props: Props) {
  const { person, onClose } = props;
  const [reporting, setReporting] = useState(false);
  const blocked = account.value?.blocked.some(({ id }) => id === person.id);
  const toggle = () =>
    change(`me/blocks/${person.id}`, undefined, blocked ? "DELETE" : "POST").catch(toastError);
  return (
    <Dialog
      title={reporting ? say("conduct.reportName", { name: person.name }) : person.name}
      onClose={onClose}
    >
      {reporting ? (
        <ReportForm {...props} />
      ) : (
        <>
          <button type="button" onClick={toggle}>
            {blocked ? say("conduct.unblock") : say("conduct.block")}
          </button>
          <p class="hint">{blocked ? say("conduct.isBlocked") : say("conduct.blockHint")}</p>
          <button type="button" class="danger" onClick={() => setReporting(true)}>
            {say("conduct.report")}
          </button>
          <p class="hint">{say("conduct.reportHint")}</p>
        </>
      )}
    </Dialog>
  );
}
