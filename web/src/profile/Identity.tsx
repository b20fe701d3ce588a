import { useState } from "preact/hooks";
import { Confirm } from "../host/tools/Confirm";
import { say } from "../lang/say";
import type { ApiError } from "../net/api";
import { deletePlayer } from "../net/history";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { QrCode } from "../ui/QrCode";
import { toast } from "../ui/Toasts";
import { usePublicAddress } from "../ui/usePublicAddress";
import { become } from "./own";

/** Whether a request that failed like this may have been carried out all the same. */
const leavesOpen = (error: unknown) => ["unreachable", "unavailable"].includes((error as ApiError).code);

function MoveDialog({ token, onClose }: { token: string; onClose(): void }) {
  const link = `${usePublicAddress().url}/me#token=${token}`;
  const [revealed, reveal] = useState(false);
  return (
    <Dialog title={say("profile.moveToAnotherDevice")} onClose={onClose}>
      <p>{say("profile.openThisLinkThere")}</p>
      <p class="warning">
        <Icon name="lock" />
        {say("profile.keepItSecretWhoever")}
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
    </Dialog>
  );
}

/** What the owner of a token can do with it: take it elsewhere, or erase all that it stands for. */
export function Identity({ token, onChange }: { token: string; onChange(): void }) {
  const [open, setOpen] = useState<"move" | "delete">();
  const close = () => setOpen(undefined);

  async function erase() {
    try {
      // To delete twice does no harm, and tells what came of a try whose answer was lost.
      await deletePlayer(token).catch((error) =>
        leavesOpen(error) ? deletePlayer(token) : Promise.reject(error),
      );
    } catch (error) {
      const outcome = leavesOpen(error)
        ? say("profile.yourDataMayNotHave")
        : say("profile.nothingWasDeleted");
      return toast(`${outcome} ${(error as Error).message}`, "error");
    }
    // The server keeps nothing more for this token, so playing on needs a new one.
    become();
    onChange();
    toast(say("profile.yourDataHasBeen"));
  }

  return (
    <section class="panel identity">
      <p class="hint grow">{say("profile.thereIsNoAccount")}</p>
      <button type="button" onClick={() => setOpen("move")}>
        {say("profile.moveToAnotherDevice")}
      </button>
      <button type="button" class="danger" onClick={() => setOpen("delete")}>
        {say("profile.deleteMyData")}
      </button>
      {open === "move" && <MoveDialog token={token} onClose={close} />}
      {open === "delete" && (
        <Confirm
          title={say("profile.deleteYourData")}
          action={say("profile.deleteForGood")}
          onConfirm={erase}
          onClose={close}
        >
          {say("profile.yourNameRatingHistory")}
        </Confirm>
      )}
    </section>
  );
}
