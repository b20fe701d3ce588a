import { useState } from "preact/hooks";
import { Confirm } from "../host/tools/Confirm";
import { formatDate } from "../lang/intl";
import { say } from "../lang/say";
import { call, request } from "../net/api";
import type { Account, Credential, Device } from "../net/wire";
import { become } from "../profile/own";
import { setOwnToken } from "../screens/identity";
import { Dialog } from "../ui/Dialog";
import { toast, toastError } from "../ui/Toasts";
import { change } from "./change";

async function signOut({ id, current }: Device) {
  if (!current) return change(`me/devices/${id}`, undefined, "DELETE");
  await request(`me/devices/${id}`, { method: "DELETE" });
  become();
}

async function renew() {
  setOwnToken((await call<Credential>("me/token", { method: "POST" })).token);
  toast(say("account.othersSignedOut"));
}

export function DevicesDialog({ account, onClose }: { account: Account; onClose(): void }) {
  const [leaving, setLeaving] = useState<Device>();
  if (leaving) {
    const wayBack = account.recoverable || account.signed_in || account.devices.length > 1;
    return (
      <Confirm
        title={say("account.signOutHere")}
        action={say("account.signOut")}
        onConfirm={() => signOut(leaving).catch(toastError)}
        onClose={onClose}
      >
        {wayBack ? say("account.youCanComeBack") : say("account.noWayBack")}
      </Confirm>
    );
  }
  return (
    <Dialog title={say("account.devices")} onClose={onClose}>
      <ul class="entries" aria-label={say("account.devices")}>
        {account.devices.map((device) => (
          <li key={device.id}>
            <div>
              <bdi>{device.label || say("account.aBrowser")}</bdi>
              <span class="hint">
                {device.current
                  ? say("account.thisDevice")
                  : device.seen_at &&
                    say("account.lastSeen", { day: formatDate(device.seen_at, { dateStyle: "medium" }) })}
              </span>
            </div>
            <button
              type="button"
              class="small"
              onClick={() => (device.current ? setLeaving(device) : signOut(device).catch(toastError))}
            >
              {say("account.signOut")}
            </button>
          </li>
        ))}
      </ul>
      <button type="button" class="danger" onClick={() => renew().then(onClose, toastError)}>
        {say("account.signOutAllOthers")}
      </button>
      <p class="hint">{say("account.alsoEndsSavedLinks")}</p>
    </Dialog>
  );
}
