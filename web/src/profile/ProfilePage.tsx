import { useRef } from "preact/hooks";
import { AccountPanel } from "../account/AccountPanel";
import { LinkArrival } from "../account/Arrival";
import { account } from "../account/state";
import { Emblem } from "../company/Emblem";
import { PersonButton } from "../conduct/PersonButton";
import { say } from "../lang/say";
import { getProfile } from "../net/history";
import type { Profile } from "../net/wire";
import { identityChanges, ownToken } from "../screens/identity";
import { Page, Pending } from "../screens/Page";
import { follow } from "../screens/router";
import { Unavailable } from "../screens/Unavailable";
import { CopyButton } from "../ui/CopyButton";
import { Icon } from "../ui/Icon";
import { Mosaic } from "../ui/Mosaic";
import { useAnswer } from "../ui/useAnswer";
import { usePublicAddress } from "../ui/usePublicAddress";
import { isMissing } from "../ui/useStored";
import { HeldRuns } from "./HeldRuns";
import { History } from "./History";
import { ProgramTag } from "./Marks";
import { Matches } from "./Matches";
import { ownProfile } from "./own";
import { Progress } from "./Progress";
import { Rivalry } from "./Rivalry";
import { Summary } from "./Summary";

const FIGURE = ".aaa. .aaa. ..... aaaaa aaaaa";

function Newcomer() {
  return (
    <div class="vacancy">
      <Mosaic cells={FIGURE} />
      <h1>{say("profile.noRoundsYet")}</h1>
      <p>{say("profile.finishRoundAndYourHistory")}</p>
      <a class="button primary" href="./" onClick={follow}>
        {say("profile.play")}
      </a>
    </div>
  );
}

function Heading({ profile }: { profile: Profile }) {
  const { url } = usePublicAddress();
  return (
    <div class="profile-heading">
      <Emblem id={profile.id} />
      <div class="row grow">
        <h1 dir="auto">{(profile.own && account.value?.name) || profile.name}</h1>
        {(profile.own ? account.value?.name : profile.claimed) && (
          <span class="tag">
            <Icon name="check" />
            {say("account.claimed")}
          </span>
        )}
        {profile.program && <ProgramTag />}
      </div>
      <div class="row tools">
        <CopyButton class="small" text={`${url}/p/${profile.id}`} label={say("profile.copyPublicLink")} />
        {!profile.own && <PersonButton person={profile} />}
      </div>
    </div>
  );
}

/** The profile of the player with an id, or without one the browser's own. */
export function ProfilePage({ id }: { id?: string }) {
  const token = ownToken();
  const { value: profile, error } = useAnswer(
    () => (id ? getProfile({ id, token }) : ownProfile()),
    [id, identityChanges.value],
  );
  // A first claim gives the browser an identity, and its dialog must outlive the asking that follows.
  const own = useRef(false);
  if (profile !== undefined) own.current = profile === null || profile.own;

  return (
    <Page title={profile?.name || say("common.profile")}>
      {error ? (
        <Unavailable title={say("common.profile")} why={error.message} missing={isMissing(error)} />
      ) : profile === undefined ? (
        <>
          <h1>{say("common.profile")}</h1>
          <Pending />
        </>
      ) : profile?.name ? (
        <>
          <Heading profile={profile} />
          {!profile.own && <Rivalry id={profile.id} />}
          <Summary profile={profile} />
          {!!profile.held?.length && <HeldRuns runs={profile.held} />}
          <Progress id={profile.id} />
        </>
      ) : (
        <Newcomer />
      )}
      {own.current && <AccountPanel />}
      {profile?.name && <Matches profile={profile} />}
      {profile?.name && <History profile={profile} />}
      {!id && <LinkArrival />}
    </Page>
  );
}
