import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Claim } from "../net/wire";
import { NameField } from "../screens/NameField";
import { Refusal } from "../ui/Refusal";
import { useSubmit } from "../ui/useSubmit";
import { change } from "./change";
import { RecoveryCode } from "./RecoveryCode";

/** Claims a name, and then shows the recovery code that a first claim comes with. */
export function ClaimForm({ intro, name, onDone }: { intro: string; name: string; onDone(): void }) {
  const [draft, setDraft] = useState(name);
  const [code, setCode] = useState<string>();
  const { submit, busy, refusal } = useSubmit(async () => {
    const { recovery_code } = await change<Claim>("me/name", { name: draft });
    if (recovery_code) setCode(recovery_code);
    else onDone();
  });
  if (code) return <RecoveryCode code={code} onDone={onDone} />;
  return (
    <form class="stack" onSubmit={submit}>
      <p class="dim">{intro}</p>
      <NameField value={draft} onInput={setDraft} free />
      <Refusal text={refusal} />
      <button type="submit" class="primary" disabled={busy}>
        {say("account.claimThisName")}
      </button>
    </form>
  );
}
