import { useState } from "preact/hooks";
import { say } from "../lang/say";
import { call } from "../net/api";
import type { Credential } from "../net/wire";
import { Dialog } from "../ui/Dialog";
import { Refusal } from "../ui/Refusal";
import { useSubmit } from "../ui/useSubmit";
import { Arrival } from "./Arrival";

const MAX_TYPED = 60;

export function RecoverDialog({ onClose }: { onClose(): void }) {
  const [code, setCode] = useState("");
  const [offered, setOffered] = useState<string>();
  const { submit, busy, refusal } = useSubmit(async () => {
    setOffered((await call<Credential>("devices", { method: "POST", body: { recovery_code: code } })).token);
  });
  if (offered) return <Arrival offer={{ token: offered, fresh: true, typed: true }} onClose={onClose} />;
  return (
    <Dialog title={say("account.useRecoveryCode")} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span class="eyebrow">{say("account.recoveryCode")}</span>
          <input
            value={code}
            required
            autofocus
            maxLength={MAX_TYPED}
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </label>
        <p class="hint">{say("account.lostYourCode")}</p>
        <Refusal text={refusal} />
        <button type="submit" class="primary" disabled={busy}>
          {say("account.recover")}
        </button>
      </form>
    </Dialog>
  );
}
