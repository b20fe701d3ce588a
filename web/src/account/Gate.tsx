import { useState } from "preact/hooks";
import { LanguagePicker } from "../lang/LanguagePicker";
import { say } from "../lang/say";
import { failureOf } from "../net/failure";
import { Failed } from "../screens/room/Failed";
import { path, useTitle } from "../screens/router";
import { Notice } from "../ui/Notice";
import { LinkArrival } from "./Arrival";
import { RecoverDialog } from "./RecoverDialog";
import { signIn } from "./signIn";
import { account, server } from "./state";

/** The ways in that need no link. */
export function WaysIn({ backTo }: { backTo?: string }) {
  const [recovering, setRecovering] = useState(false);
  return (
    <>
      {server.value?.sign_in && (
        <button type="button" class="primary large" onClick={() => signIn(backTo)}>
          {say("account.signIn")}
        </button>
      )}
      <button type="button" onClick={() => setRecovering(true)}>
        {say("account.useRecoveryCode")}
      </button>
      {recovering && <RecoverDialog onClose={() => setRecovering(false)} />}
    </>
  );
}

/** Stands in for every page of a closed server, until the browser is let in. */
export function Gate() {
  const ban = account.value?.ban;
  const title = say("account.membersOnly");
  useTitle(title);
  if (ban) return <Failed failure={failureOf(ban)} />;
  return (
    <Notice title={server.value?.name || title} corner={<LanguagePicker />}>
      <p class="dim">{server.value?.sign_in ? say("account.signInOrInvite") : say("account.askForInvite")}</p>
      {server.value?.notice && (
        <p class="server-notice" dir="auto">
          {server.value.notice}
        </p>
      )}
      <WaysIn />
      {path.value === "me" && <LinkArrival />}
    </Notice>
  );
}
