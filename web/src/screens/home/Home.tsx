import { useEffect } from "preact/hooks";
import { account, server } from "../../account/state";
import { People } from "../../company/People";
import { becomeGuest } from "../../company/presence";
import { say } from "../../lang/say";
import type { RunningMatch } from "../../net/wire";
import { ownProfile } from "../../profile/own";
import { Icon } from "../../ui/Icon";
import { useAnswer } from "../../ui/useAnswer";
import { Nav, NavLink } from "../Nav";
import { graduate, isNewcomer } from "../newcomer";
import { goToRoom } from "../room/arrival";
import { useTitle } from "../router";
import { BotTile } from "./BotTile";
import { FriendsTile } from "./FriendsTile";
import { LessonHero, MatchHero } from "./Hero";
import { Masthead } from "./Masthead";
import { PublicRooms } from "./PublicRooms";
import { QuickTile } from "./QuickTile";
import { Residents } from "./Residents";
import { SoloCards } from "./SoloCards";
import { Tournaments } from "./Tournaments";
import "./home.css";

function WayBack({ game: { code, mode, rated } }: { game: RunningMatch }) {
  return (
    <button type="button" class="primary large way-back" onClick={() => goToRoom(code)}>
      <Icon name="play" />
      {rated
        ? say("home.backToYourRated")
        : mode === "match"
          ? say("home.backToYourMatch", { code })
          : say(`home.backToRun.${mode}`)}
    </button>
  );
}

export function Home() {
  const { name = "", notice } = server.value ?? {};
  useTitle(name);
  useEffect(() => void becomeGuest().catch(() => {}), []);
  // Asking also lets go of an identity that another device has deleted, before it plays again.
  const profile = useAnswer(ownProfile, []).value;
  useEffect(() => {
    if (profile?.totals.rounds) graduate();
  }, [profile]);
  const newcomer = isNewcomer.value;

  return (
    <main class="home">
      <div class="home-top">
        <Masthead rated={!!profile?.rating} />
        <div class="home-play">
          {notice && (
            <p class="home-notice" dir="auto">
              {notice}
            </p>
          )}
          {profile?.playing?.map((game) => (
            <WayBack key={game.code} game={game} />
          ))}
          {newcomer ? <LessonHero /> : <MatchHero />}
          <div class="home-tiles">
            <BotTile />
            <FriendsTile />
            {newcomer && <QuickTile />}
          </div>
        </div>
      </div>
      <SoloCards />
      <div class="home-side">
        <People>
          <Residents />
        </People>
        <PublicRooms />
        <Tournaments />
      </div>
      <Nav>
        {!newcomer && <NavLink to="learn" icon="flag" text={say("home.lesson")} />}
        {account.value?.moderator && <NavLink to="admin" icon="crown" text={say("home.admin")} />}
      </Nav>
    </main>
  );
}
