import { useState } from "preact/hooks";
import { WatchLinks } from "../../host/WatchLinks";
import type { Session } from "../../net/session";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { QrCode } from "../../ui/QrCode";
import { usePublicAddress } from "../../ui/usePublicAddress";

export function Invite({ session, code }: { session: Session; code: string }) {
  const server = usePublicAddress();
  const [more, setMore] = useState(false);

  const link = `${server.url}/r/${code}`;
  return (
    <section class="panel invite">
      <h2 class="eyebrow">Invite code</h2>
      <p class="code">{code}</p>
      <input
        readOnly
        aria-label="Invite link"
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      {server.lan && (
        <p class="hint">The link uses this computer's LAN address, for others on your network.</p>
      )}
      <div class="row">
        <CopyButton class="grow" text={link} label="Copy link" />
        <button type="button" class="grow" onClick={() => setMore(true)}>
          <Icon name="qr" />
          QR and more
        </button>
      </div>
      {more && (
        <Dialog title={`Room ${code}`} onClose={() => setMore(false)}>
          <div class="qr">
            <QrCode text={link} label="QR code of the invite link" />
          </div>
          <WatchLinks session={session} />
        </Dialog>
      )}
    </section>
  );
}
