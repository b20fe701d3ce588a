import { useState } from "preact/hooks";
import { server } from "../account/state";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";
import type { Invite, InviteList } from "../net/wire";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { QrCode } from "../ui/QrCode";
import { Refusal } from "../ui/Refusal";
import { usePublicAddress } from "../ui/usePublicAddress";
import { useSubmit } from "../ui/useSubmit";
import { remove, send, useList } from "./desk";
import { Case, List, Risky, type Span, SpanField, secondsOf, TextField } from "./parts";
import "../account/account.css";

const MAX_NOTE = 300;

function NewLink({ invite, onClose }: { invite: Invite; onClose(): void }) {
  const link = `${usePublicAddress().url}/join#invite=${invite.key}`;
  return (
    <Dialog title={say("admin.inviteLink")} onClose={onClose}>
      <p>{say("admin.shownOnlyNow")}</p>
      <div class="secret-code">
        <QrCode text={link} label={say("admin.inviteQrCode")} />
      </div>
      <input
        readOnly
        aria-label={say("admin.inviteLink")}
        value={link}
        onFocus={(e) => e.currentTarget.select()}
      />
      <CopyButton class="primary" text={link} label={say("common.copyTheLink")} />
    </Dialog>
  );
}

export function Invites() {
  const [note, setNote] = useState("");
  const [span, setSpan] = useState<Span>({ amount: 7, unit: "day" });
  const [uses, setUses] = useState("");
  const [made, setMade] = useState<Invite>();
  const { submit, busy, refusal } = useSubmit(async () => {
    setMade(await send<Invite>("invites", { note, seconds: secondsOf(span), max_uses: Number(uses) }));
    setNote("");
  });
  return (
    <>
      {server.value?.access === "open" && <p class="hint">{say("admin.serverIsOpen")}</p>}
      <form class="panel admin-form" onSubmit={submit}>
        <TextField label={say("admin.whomItIsFor")} maxLength={MAX_NOTE} value={note} onInput={setNote} />
        <SpanField label={say("admin.worksFor")} value={span} onChange={setSpan} />
        <label class="field">
          <span class="eyebrow">{say("admin.mostUses")}</span>
          <input
            type="number"
            min={1}
            placeholder="∞"
            value={uses}
            onInput={(event) => setUses(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary" disabled={busy}>
          {say("admin.makeInvite")}
        </button>
        <Refusal text={refusal} />
      </form>
      <List
        answer={useList<InviteList>("invites")}
        items={({ invites }) => invites}
        empty={say("admin.noInvites")}
      >
        {({ id, note, expires_at, uses, max_uses }) => (
          <Case
            key={id}
            tools={
              <Risky
                label={say("admin.revoke")}
                warning={say("admin.revokeWarning")}
                onConfirm={() => remove(`invites/${id}`)}
              />
            }
          >
            <bdi>{note || say("admin.inviteLink")}</bdi>
            <p class="hint">
              {say("admin.inviteState", { uses, most: max_uses, until: dateOf(expires_at) })}
            </p>
          </Case>
        )}
      </List>
      {made && <NewLink invite={made} onClose={() => setMade(undefined)} />}
    </>
  );
}
