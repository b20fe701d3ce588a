import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../host/tools/Confirm";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";
import type { Account, Claim } from "../net/wire";
import { playerName } from "../screens/name";
import { follow } from "../screens/router";
import { Dialog } from "../ui/Dialog";
import { toastError } from "../ui/Toasts";
import { ClaimForm } from "./ClaimForm";
import { change } from "./change";
import { DevicesDialog } from "./DevicesDialog";
import { erase } from "./erase";
import { MoveDialog } from "./MoveDialog";
import { RecoverDialog } from "./RecoverDialog";
import { RecoveryCode } from "./RecoveryCode";
import { signIn } from "./signIn";
import { account, server } from "./state";
import "./account.css";

type Tool = "claim" | "recover" | "code" | "move" | "devices" | "blocked" | "delete";

function Row({ title, hint, children }: { title: string; hint: string; children?: ComponentChildren }) {
  return (
    <li class="account-row">
      <div class="account-about">
        <b>{title}</b>
        <p class="hint">{hint}</p>
      </div>
      <div class="row">{children}</div>
    </li>
  );
}

function NewCodeDialog({ onClose }: { onClose(): void }) {
  const [code, setCode] = useState<string>();
  const make = () =>
    change<Claim>("me/recovery-code").then((made) => setCode(made.recovery_code), toastError);
  return (
    <Dialog title={say("account.recoveryCode")} onClose={onClose}>
      {code ? (
        <RecoveryCode code={code} onDone={onClose} />
      ) : (
        <>
          <p>{say("account.newCodeReplaces")}</p>
          <button type="button" class="primary" onClick={make}>
            {say("account.makeCode")}
          </button>
        </>
      )}
    </Dialog>
  );
}

function BlockedDialog({ own, onClose }: { own: Account; onClose(): void }) {
  return (
    <Dialog title={say("account.blockedPlayers")} onClose={onClose}>
      {own.blocked.length === 0 && <p class="dim">{say("account.blockedCount", { count: 0 })}</p>}
      <ul class="entries">
        {own.blocked.map(({ id, name }) => (
          <li key={id}>
            <bdi>{name || say("profile.aNewPlayer")}</bdi>
            <button
              type="button"
              class="small"
              onClick={() => change(`me/blocks/${id}`, undefined, "DELETE").catch(toastError)}
            >
              {say("conduct.unblock")}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function nameHint(own?: Account) {
  if (own?.name_fixed_until) return say("account.nameFixedUntil", { until: dateOf(own.name_fixed_until) });
  return own?.name ? say("account.nameIsYours") : say("account.youAreAGuest");
}

/** What players can do with their own identity. */
export function AccountPanel() {
  const own = account.value;
  const [open, setOpen] = useState<Tool>();
  const close = () => setOpen(undefined);
  const opener = (tool: Tool, label: string, style?: string) => (
    <button type="button" class={style} onClick={() => setOpen(tool)}>
      {label}
    </button>
  );
  const claimLabel = own?.name ? say("account.changeName") : say("account.claimYourName");

  return (
    <section class="panel account">
      <h2>{say("account.yourIdentity")}</h2>
      <ul>
        <Row title={say("account.name")} hint={nameHint(own)}>
          {!own?.name_fixed_until && opener("claim", claimLabel, own?.name ? "" : "primary")}
          {(own?.name || own?.recoverable) && opener("code", say("account.newRecoveryCode"))}
        </Row>
        {!own?.name && (
          <Row title={say("account.playedBefore")} hint={say("account.playedBeforeHint")}>
            {opener("recover", say("account.useRecoveryCode"))}
          </Row>
        )}
        {server.value?.sign_in && (
          <Row
            title={say("account.signInTitle")}
            hint={own?.signed_in ? say("account.youAreSignedIn") : say("account.signInHint")}
          >
            {!own?.signed_in && (
              <button type="button" onClick={() => signIn()}>
                {say("account.signIn")}
              </button>
            )}
          </Row>
        )}
        {own && (
          <Row
            title={say("account.devices")}
            hint={say("account.deviceCount", { count: own.devices.length })}
          >
            {opener("move", say("profile.moveToAnotherDevice"))}
            {opener("devices", say("account.manageDevices"))}
          </Row>
        )}
        {!!own?.blocked.length && (
          <Row
            title={say("account.blockedPlayers")}
            hint={say("account.blockedCount", { count: own.blocked.length })}
          >
            {opener("blocked", say("account.showBlocked"))}
          </Row>
        )}
        {own?.moderator && (
          <Row title={say("account.moderator")} hint={say("account.moderatorHint")}>
            <a class="button" href="admin" onClick={follow}>
              {say("account.openAdmin")}
            </a>
          </Row>
        )}
        {own && (
          <Row title={say("account.yourData")} hint={say("account.yourDataHint")}>
            {opener("delete", say("profile.deleteMyData"), "danger")}
          </Row>
        )}
      </ul>

      {open === "claim" && (
        <Dialog title={say("account.claimYourName")} onClose={close}>
          <ClaimForm intro={say("account.claimIntro")} name={playerName.peek()} onDone={close} />
        </Dialog>
      )}
      {open === "recover" && <RecoverDialog onClose={close} />}
      {open === "code" && <NewCodeDialog onClose={close} />}
      {open === "move" && <MoveDialog onClose={close} />}
      {open === "devices" && own && <DevicesDialog account={own} onClose={close} />}
      {open === "blocked" && own && <BlockedDialog own={own} onClose={close} />}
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
