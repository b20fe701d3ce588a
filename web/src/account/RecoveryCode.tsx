import { say } from "../lang/say";
import { CopyButton } from "../ui/CopyButton";
import { Icon } from "../ui/Icon";
import "./account.css";

/** Shows a new code, the one time that it can be shown. */
export function RecoveryCode({ code, onDone }: { code: string; onDone(): void }) {
  return (
    <>
      <p>{say("account.writeItDown")}</p>
      <output class="recovery-code" aria-label={say("account.recoveryCode")} translate={false}>
        {code}
      </output>
      <p class="warning">
        <Icon name="lock" />
        {say("account.keepCodeSecret")}
      </p>
      <CopyButton text={code} label={say("account.copyCode")} />
      <button type="button" class="primary" onClick={onDone}>
        {say("account.iHaveSavedIt")}
      </button>
    </>
  );
}
