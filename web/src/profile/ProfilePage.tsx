import { useLayoutEffect, useState } from "preact/hooks";
import { say } from "../lang/say";
import { getProfile } from "../net/history";
import type { Profile } from "../net/wire";
import { ownToken } from "../screens/identity";
import { Page, Pending } from "../screens/Page";
import { follow, takeFragment } from "../screens/router";
import { CopyButton } from "../ui/CopyButton";
import { Mosaic } from "../ui/Mosaic";
import { toast } from "../ui/Toasts";
import { useAnswer } from "../ui/useAnswer";
import { usePublicAddress } from "../ui/usePublicAddress";
import { Arrival } from "./Arrival";
import { History } from "./History";
import { Identity } from "./Identity";
import { Matches } from "./Matches";
import { ownProfile } from "./own";
import { Progress } from "./Progress";
import { Summary } from "./Summary";

const FIGURE = ".aaa. .aaa. ..... aaaaa aaaaa";

/** The token that a link has brought, which is taken out of the address at once. */
function useOfferedToken() {
  const [offered, setOffered] = useState<string | null>(null);
  useLayoutEffect(() => {
    const token = takeFragment().get("token");
    if (token && token === ownToken()) toast(say("profile.thisDeviceHasThatIdentity"));
    else setOffered(token);
  }, []);
  return [offered, () => setOffered(null)] as const;
}

function Newcomer() {
  return (
    <div class="vacancy">
      <Mosaic cells={FIGURE} />
      <h1>{say("profile.noRoundsYet")}</h1>
      <p>
        {say("profile.finishRoundAndYourHistory")}
        <br />
        {say("profile.ifYouHavePlayed")}
      </p>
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
      <h1 dir="auto">{profile.name}</h1>
      <CopyButton class="small" text={`${url}/p/${profile.id}`} label={say("profile.copyPublicLink")} />
    </div>
  );
}

/** The profile of the player with an id, or without one the browser's own. */
export function ProfilePage({ id }: { id?: string }) {
  const [, redraw] = useState({});
  const [offered, dropOffer] = useOfferedToken();
  const token = ownToken();
  const { value: profile, error } = useAnswer(
    () => (id ? getProfile({ id, token }) : ownProfile()),
    [id, token],
  );

  return (
    <Page title={profile?.name || say("common.profile")}>
      {profile === undefined ? (
        <>
          <h1>{say("common.profile")}</h1>
          <Pending error={error} />
        </>
      ) : profile?.name ? (
        <>
          <Heading profile={profile} />
          <Summary profile={profile} />
          <Progress id={profile.id} />
        </>
      ) : (
        <Newcomer />
      )}
      {token && profile?.own && <Identity token={token} onChange={() => redraw({})} />}
      {profile?.name && <Matches profile={profile} />}
      {profile?.name && <History profile={profile} />}
      {offered && <Arrival token={offered} onClose={dropOffer} />}
    </Page>
  );
}
