import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Pass } from "../net/wire";
import { Pending } from "../screens/Page";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { QrCode } from "../ui/QrCode";
import { useAnswer } from "../ui/useAnswer";
import { usePublicAddress } from "../ui/usePublicAddress";
import { change } from "./change";

/** A link that is somebody's identity. It is hidden until it is asked for, in case the screen is shared. */
export function SecretLink({ fragment, warning }: { fragment: string; warning: string }) {
  const link = `${usePublicAddress().url}/me#${fragment}`;
  const [revealed, reveal] = useState(false);
  return (
    <>
      <p class="warning">
        <Icon name="lock" />
        {warning}
      </p>
      {revealed ? (
        <>
          <div class="secret-code">
            <QrCode text={link} label={say("profile.secretQrCode")} />
          </div>
          <input
            readOnly
            aria-label={say("profile.secretLink")}
            value={link}
            onFocus={(e) => e.currentTarget.select()}
          />
        </>
      ) : (
        <button type="button" onClick={() => reveal(true)}>
          <Icon name="qr" />
          {say("profile.showLinkAndItsCode")}
        </button>
      )}
      <CopyButton class="primary" text={link} label={say("profile.copySecretLink")} />
    </>
  );
}

export function MoveDialog({ onClose }: { onClose(): void }) {
  const { value, error } = useAnswer(() => change<Pass>("me/passes"), []);
  return (
    <Dialog title={say("profile.moveToAnotherDevice")} onClose={onClose}>
      <p>{say("profile.openThisLinkThere")}</p>
      {value ? (
        <SecretLink fragment={`pass=${value.pass}`} warning={say("account.passWorksOnce")} />
      ) : (
        <Pending error={error} />
      )}
    </Dialog>
  );
}
