import { Logo } from "../../ui/Logo";
import { NameField } from "../NameField";
import { playerName } from "../name";
import { useTitle } from "../router";
import { SettingsButton } from "../SettingsButton";
import { BotCard } from "./BotCard";
import { FriendsCard } from "./FriendsCard";
import { PublicRooms } from "./PublicRooms";
import { SoloCards } from "./SoloCards";
import "./home.css";

export function Home() {
  useTitle("");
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
      <div class="versus">
        <BotCard />
        <FriendsCard />
        <PublicRooms />
      </div>
      <SoloCards />
    </main>
  );
}
