import type { Failure } from "../../net/failure";
import { Notice } from "../../ui/Notice";
import { follow, useTitle } from "../router";

/** By error code: what happened, advice to replace the server's message, and a button if trying again can help. */
const EXPLANATIONS: Partial<Record<Failure["code"], [title: string, advice: string, retry?: string]>> = {
  room_not_found: ["Room not found", "Check the link or the code. A room closes when it has stood empty."],
  room_locked: ["This room is locked", "Ask the host to unlock it.", "Try again"],
  room_full: ["This room is full", "Wait for somebody to leave.", "Try again"],
  room_closed: ["The room has closed", "Start a new one from the home page."],
  kicked: ["You were removed", "", "Join again"],
  banned: ["You are banned", ""],
  replaced: [
    "You are playing in another tab",
    "Your seat has moved there. You can close this one.",
    "Use this tab",
  ],
  wrong_key: ["This link no longer works", "Ask for a new one, or join without it.", "Join without it"],
  outdated_client: ["Rowfall has been updated", "Reload the page to get the new version.", "Reload"],
};

export const explain = ({ code }: Failure) => EXPLANATIONS[code] ?? ["Disconnected", "", "Try again"];

export function Failed({
  failure,
  onRetry = () => location.reload(),
}: {
  failure: Failure;
  onRetry?: () => void;
}) {
  const [title, advice, retry] = explain(failure);
  useTitle(title);
  return (
    <Notice title={title}>
      <p class="dim">{advice || failure.message}</p>
      {retry && (
        <button type="button" class="primary" onClick={onRetry}>
          {retry}
        </button>
      )}
      <a class={retry ? "button" : "button primary"} href="./" onClick={follow}>
        Go to the home page
      </a>
    </Notice>
  );
}
