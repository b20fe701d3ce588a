import { ownProfile } from "../../profile/own";
import { Icon } from "../../ui/Icon";
import { Logo } from "../../ui/Logo";
import { useAnswer } from "../../ui/useAnswer";
import { NameField } from "../NameField";
import { Nav } from "../Nav";
import { playerName } from "../name";
import { goToRoom } from "../room/arrival";
import { follow, useTitle } from "../router";
import { SettingsButton } from "../SettingsButton";
import { BotCard } from "./BotCard";
import { FriendsCard } from "./FriendsCard";
import { PublicRooms } from "./PublicRooms";
import { SoloCards } from "./SoloCards";
import { Tournaments } from "./Tournaments";
import "./home.css";
import { LanguagePicker } from "../../lang/LanguagePicker";
import { say } from "../../lang/say";

export function Home() {
  useTitle("");
  // Asking also lets go of an identity that another device has deleted, before it plays again.
  const playing = useAnswer(ownProfile, []).value?.playing;
  return (
    <main class="home">
      <header>
        <div class="brand">
          <h1>
            <Logo />
          </h1>
          <p class="dim">{say("home.clearYourRowsBury")}</p>
        </div>
        <NameField
          value={playerName.value}
          onInput={(name) => {
            playerName.value = name;
          }}
        />
        <LanguagePicker />
        <SettingsButton />
      </header>
      {playing && (
        <div class="row">
          {playing.map(({ code, mode, rated }) => (
            <button key={code} type="button" class="primary large grow" onClick={() => goToRoom(code)}>
              <Icon name="play" />
              {rated
                ? say("home.backToYourRated")
                : mode === "match"
                  ? say("home.backToYourMatch", { code })
                  : say(`home.backToRun.${mode}`)}
            </button>
          ))}
        </div>
      )}
      <div class="versus">
        <div class="quick-match">
          <a class="button large" href="quick" onClick={follow}>
            <Icon name="bolt" />
            {say("common.quickMatch")}
          </a>
          <p class="hint">{say("home.ratedDuelWithSomebody")}</p>
          <Nav />
        </div>
        <BotCard />
        <FriendsCard />
        <PublicRooms />
        <Tournaments />
      </div>
      <SoloCards />
    </main>
  );
}
