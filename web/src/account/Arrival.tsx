import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { say } from "../lang/say";
import { call, request } from "../net/api";
import type { Account, Credential, Profile } from "../net/wire";
import { ownProfile, profileOf } from "../profile/own";
import { ownToken } from "../screens/identity";
import { Pending } from "../screens/Page";
import { takeFragment } from "../screens/router";
import { Dialog } from "../ui/Dialog";
import { toast } from "../ui/Toasts";
import { useAnswer } from "../ui/useAnswer";
import { adopt } from "./change";
import "./account.css";

interface Offer {
  token: string;
  /** The token was made for this browser, and is of no use if it is turned down. */
  fresh?: boolean;
  /** It came by a code that the player typed, and not by somebody's link. */
  typed?: boolean;
}

async function compare(token: string) {
  // A closed server shows no profile to the guest that this browser may be.
  const [offered, present] = await Promise.all([profileOf(token), ownProfile().catch(noneIfOutside)]);
  if (!offered) throw new Error(say("profile.thisLinkIsIncomplete"));
  if (offered.deleted) throw new Error(say("profile.identityInThisLink"));
  // A guest who has done nothing is no loss.
  return { offered, present: present?.name && present.id !== offered.id ? present : null };
}

const noneIfOutside = (error: { reason?: string }) =>
  error.reason === "members_only" ? null : Promise.reject(error);

async function discard(token: string) {
  const { devices } = await call<Account>("me/account", { token });
  await request(`me/devices/${devices.find(({ current }) => current)?.id}`, { method: "DELETE", token });
}

function Who({ label, profile: { name, totals, rating } }: { label: string; profile: Profile }) {
  return (
    <li>
      <span class="eyebrow">{label}</span>
      <bdi>{name || say("profile.aNewPlayer")}</bdi>
      <span class="hint">
        {say("common.roundCount", { count: totals.rounds })}
        {rating && ` · ${say("profile.ratedAt", { rating: Math.round(rating.rating) })}`}
      </span>
    </li>
  );
}

/** Asks before another identity becomes this browser's: a link could be anybody's, and the present one may be lost. */
export function Arrival({ offer: { token, fresh, typed }, onClose }: { offer: Offer; onClose(): void }) {
  const { value, error } = useAnswer(() => compare(token), [token]);
  function accept() {
    onClose();
    void adopt(token);
  }
  function decline() {
    onClose();
    if (fresh) discard(token).catch(() => {}); // it is then on the list of devices
  }
  const certain = typed && value && !value.present;
  useLayoutEffect(() => {
    if (certain) accept();
  }, [certain]);

  if (!value || certain) return <Waiting error={error} onClose={decline} />;
  const { offered, present } = value;
  return (
    <Dialog
      title={present ? say("profile.replaceYourIdentity") : say("profile.moveIdentityHere")}
      onClose={decline}
    >
      <ul class="identities">
        {present && <Who label={say("profile.onThisDevice")} profile={present} />}
        <Who label={typed ? say("account.fromTheCode") : say("profile.fromTheLink")} profile={offered} />
      </ul>
      {present && <p class="warning">{say("profile.twoAreNotMerged")}</p>}
      {!typed && <p class="hint">{say("profile.goOnOnlyIf")}</p>}
      <div class="row dialog-actions">
        <button type="button" class="quiet" onClick={decline}>
          {say("common.cancel")}
        </button>
        <button type="button" class={present ? "danger" : "primary"} onClick={accept}>
          {present ? say("profile.replace") : say("profile.useThisIdentity")}
        </button>
      </div>
    </Dialog>
  );
}

function Waiting({ error, onClose }: { error?: Error; onClose(): void }) {
  return (
    <Dialog title={say("profile.moveIdentityHere")} onClose={onClose}>
      <Pending error={error} />
    </Dialog>
  );
}

/** A link has a pass that works once, or a token: as the first release made them, or as a moderator does. */
async function offerIn(fragment: URLSearchParams): Promise<Offer | null> {
  const [pass, token] = [fragment.get("pass"), fragment.get("token")];
  if (pass)
    return { ...(await call<Credential>("devices", { method: "POST", body: { pass } })), fresh: true };
  if (token && token === ownToken()) toast(say("profile.thisDeviceHasThatIdentity"));
  return token && token !== ownToken() ? { token } : null;
}

/** It outlives a page, as a closed server puts its gate in the profile's place. */
const brought = signal<Promise<Offer | null> | undefined>(undefined);

/** Offers the identity that the address has brought, if it has. */
export function LinkArrival() {
  useLayoutEffect(() => {
    if (location.hash) brought.value = offerIn(takeFragment());
  }, []);
  const { value, error } = useAnswer(async () => brought.peek(), [brought.value]);
  const close = () => {
    brought.value = undefined;
  };
  if (error) return <Waiting error={error} onClose={close} />;
  return value ? <Arrival offer={value} onClose={close} /> : null;
}
