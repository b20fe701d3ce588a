import { say } from "../lang/say";
import type { Profile } from "../net/wire";
import { Pending } from "../screens/Page";
import { Dialog } from "../ui/Dialog";
import { useAnswer } from "../ui/useAnswer";
import { become, ownProfile, profileOf } from "./own";

async function compare(token: string) {
  const [offered, present] = await Promise.all([profileOf(token), ownProfile()]);
  if (!offered) throw new Error(say("profile.thisLinkIsIncomplete"));
  if (offered.deleted) throw new Error(say("profile.identityInThisLink"));
  return { offered, present };
}

function Who({ label, profile: { name, totals, rating } }: { label: string; profile: Profile }) {
  return (
    <li>
      <span class="eyebrow">{label}</span>
      <bdi class="clip">{name || say("profile.aNewPlayer")}</bdi>
      <span class="hint">
        {say("common.roundCount", { count: totals.rounds })}
        {rating && ` · ${say("profile.ratedAt", { rating: Math.round(rating.rating) })}`}
      </span>
    </li>
  );
}

/** Asks before the identity in a link becomes this browser's: the link could be anybody's. */
export function Arrival({ token, onClose }: { token: string; onClose(): void }) {
  const { value, error } = useAnswer(() => compare(token), [token]);
  if (!value) {
    return (
      <Dialog title={say("profile.moveIdentityHere")} onClose={onClose}>
        <Pending error={error} />
      </Dialog>
    );
  }

  const { offered, present } = value;
  function accept() {
    become(token, offered);
    onClose();
  }
  return (
    <Dialog
      title={present ? say("profile.replaceYourIdentity") : say("profile.moveIdentityHere")}
      onClose={onClose}
    >
      <ul class="identities">
        {present && <Who label={say("profile.onThisDevice")} profile={present} />}
        <Who label={say("profile.fromTheLink")} profile={offered} />
      </ul>
      {present && <p class="warning">{say("profile.twoAreNotMerged")}</p>}
      <p class="hint">{say("profile.goOnOnlyIf")}</p>
      <div class="row dialog-actions">
        <button type="button" class="quiet" onClick={onClose}>
          {say("common.cancel")}
        </button>
        <button type="button" class={present ? "danger" : "primary"} onClick={accept}>
          {present ? say("profile.replace") : say("profile.useThisIdentity")}
        </button>
      </div>
    </Dialog>
  );
}
