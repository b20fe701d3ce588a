import { useState } from "preact/hooks";
import { Confirm } from "../host/tools/Confirm";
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
    <Dialog title="Move to another device" onClose={onClose}>
      <p>Open this link there, or scan its code. Both devices are then you.</p>
      <p class="warning">
        <Icon name="lock" />
        Keep it secret. Whoever has it can play as you and delete your data, and it cannot be revoked.
      </p>
      {revealed ? (
        <>
          <div class="secret-code">
            <QrCode text={link} label="QR code of your secret link" />
          </div>
          <input readOnly aria-label="Secret link" value={link} onFocus={(e) => e.currentTarget.select()} />
        </>
      ) : (
        <button type="button" onClick={() => reveal(true)}>
          <Icon name="qr" />
          Show the link and its code
        </button>
      )}
      <CopyButton class="primary" text={link} label="Copy the secret link" />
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
        ? "Your data may not have been deleted: try again."
        : "Nothing was deleted.";
      return toast(`${outcome} ${(error as Error).message}`, "error");
    }
    // The server keeps nothing more for this token, so playing on needs a new one.
    become();
    onChange();
    toast("Your data has been deleted");
  }

  return (
    <section class="panel identity">
      <p class="hint grow">
        There is no account: a secret in this browser proves that you are you. Clearing the browser's data
        loses it.
      </p>
      <button type="button" onClick={() => setOpen("move")}>
        Move to another device
      </button>
      <button type="button" class="danger" onClick={() => setOpen("delete")}>
        Delete my data
      </button>
      {open === "move" && <MoveDialog token={token} onClose={close} />}
      {open === "delete" && (
        <Confirm title="Delete your data?" action="Delete for good" onConfirm={erase} onClose={close}>
          Your name, rating, history, bests and solo replays are erased, for every device. Rounds against
          others stay, without your name. This cannot be undone.
        </Confirm>
      )}
    </section>
  );
}
