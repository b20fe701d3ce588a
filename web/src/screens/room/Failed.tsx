import { useLayoutEffect } from "preact/hooks";
import { say } from "../../lang/say";
import { caller } from "../../net/api";
import type { Failure } from "../../net/failure";
import { Notice } from "../../ui/Notice";
import { follow, useTitle } from "../router";

/** By error code: what happened, advice to replace the server's message, and a button if trying again can help. */
const explanations = (): Partial<
  Record<Failure["code"], [title: string, advice: string, retry?: string]>
> => ({
  room_not_found: [say("room.roomNotFound"), say("room.checkLinkOrCode")],
  room_locked: [say("room.thisRoomIsLocked"), say("room.askHostToUnlock"), say("common.tryAgain")],
  room_full: [say("room.thisRoomIsFull"), say("room.waitForSomebodyToLeave"), say("common.tryAgain")],
  room_closed: [say("room.roomHasClosed"), say("room.startNewOneFrom")],
  kicked: [say("room.youWereRemoved"), "", say("room.joinAgain")],
  banned: [say("room.youAreBanned"), ""],
  replaced: [say("room.youArePlayingInAnother"), say("room.yourSeatHasMoved"), say("room.useThisTab")],
  wrong_key: [say("room.thisLinkNoLonger"), say("room.askForNewOne"), say("room.joinWithoutIt")],
  outdated_client: [say("room.rowfallHasBeenUpdated"), say("room.reloadPageToGet"), say("room.reload")],
});

export function explain({ code, reason }: Failure): [title: string, advice: string, retry?: string] {
  if (reason === "signed_out") return [say("account.signedOut"), say("account.signedOutAdvice")];
  return explanations()[code] ?? [say("room.disconnected"), "", say("common.tryAgain")];
}

export function Failed({
  failure,
  onRetry = () => location.reload(),
}: {
  failure: Failure;
  onRetry?: () => void;
}) {
  const [title, advice, retry] = explain(failure);
  useTitle(title);
  useLayoutEffect(() => caller.onRefusal(failure), [failure.reason]);
  return (
    <Notice title={title}>
      <p class="dim">{advice || failure.message}</p>
      {retry && (
        <button type="button" class="primary" onClick={onRetry}>
          {retry}
        </button>
      )}
      <a class={retry ? "button" : "button primary"} href="./" onClick={follow}>
        {say("common.goToHomePage")}
      </a>
    </Notice>
  );
}
