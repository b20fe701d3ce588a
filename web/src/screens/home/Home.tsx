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
          <p class="dim">Clear your rows. Bury your friends.</p>
        </div>
        <NameField
          value={playerName.value}
          onInput={(name) => {
            playerName.value = name;
          }}
        />
        <SettingsButton />
      </header>
      {playing && (
        <div class="row">
          {playing.map(({ code, mode, rated }) => (
            <button key={code} type="button" class="primary large grow" onClick={() => goToRoom(code)}>
              <Icon name="play" />
              Back to your {rated ? "rated match" : mode === "match" ? `match in ${code}` : `${mode} run`}
            </button>
          ))}
        </div>
      )}
      <div class="versus">
        <div class="quick-match">
          <a class="button large" href="quick" onClick={follow}>
            <Icon name="bolt" />
            Quick match
          </a>
          <p class="hint">A rated duel with somebody of your strength.</p>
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
