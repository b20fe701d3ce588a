import { useState } from "preact/hooks";
import { WatchLinks } from "../../host/WatchLinks";
import { say } from "../../lang/say";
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
      <h2 class="eyebrow">{say("lobby.inviteCode")}</h2>
      <p class="code">{code}</p>
      <input
        readOnly
        aria-label={say("lobby.inviteLink")}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      {server.lan && <p class="hint">{say("lobby.linkUsesThisComputers")}</p>}
      <div class="row">
        <CopyButton class="grow" text={link} label={say("common.copyLink")} />
        <button type="button" class="grow" onClick={() => setMore(true)}>
          <Icon name="qr" />
          {say("lobby.qrAndMore")}
        </button>
      </div>
      {more && (
        <Dialog title={say("lobby.roomCode", { code })} onClose={() => setMore(false)}>
          <div class="qr">
            <QrCode text={link} label={say("lobby.inviteQrCode")} />
          </div>
          <WatchLinks session={session} />
        </Dialog>
      )}
    </section>
  );
}
