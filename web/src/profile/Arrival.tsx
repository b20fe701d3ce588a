import type { Profile } from "../net/wire";
import { count } from "../screens/format";
import { Pending } from "../screens/Page";
import { Dialog } from "../ui/Dialog";
import { useAnswer } from "../ui/useAnswer";
import { become, ownProfile, profileOf } from "./own";

async function compare(token: string) {
  const [offered, present] = await Promise.all([profileOf(token), ownProfile()]);
  if (!offered) throw new Error("This link is incomplete or damaged. Copy it again on the other device.");
  if (offered.deleted) throw new Error("The identity in this link has been deleted.");
  return { offered, present };
}

function Who({ label, profile: { name, totals, rating } }: { label: string; profile: Profile }) {
  return (
    <li>
      <span class="eyebrow">{label}</span>
      <bdi class="clip">{name || "A new player"}</bdi>
      <span class="hint">
        {count(totals.rounds, "round")}
        {rating && ` · rated ${Math.round(rating.rating)}`}
      </span>
    </li>
  );
}

/** Asks before the identity in a link becomes this browser's: the link could be anybody's. */
export function Arrival({ token, onClose }: { token: string; onClose(): void }) {
  const { value, error } = useAnswer(() => compare(token), [token]);
  if (!value) {
    return (
      <Dialog title="Move an identity here" onClose={onClose}>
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
    <Dialog title={present ? "Replace your identity?" : "Move an identity here"} onClose={onClose}>
      <ul class="identities">
        {present && <Who label="On this device" profile={present} />}
        <Who label="From the link" profile={offered} />
      </ul>
      {present && (
        <p class="warning">
          The two are not merged. You lose the one on this device, unless you have saved its own link.
        </p>
      )}
      <p class="hint">Go on only if you made this link yourself.</p>
      <div class="row dialog-actions">
        <button type="button" class="quiet" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class={present ? "danger" : "primary"} onClick={accept}>
          {present ? "Replace" : "Use this identity"}
        </button>
      </div>
    </Dialog>
  );
}
