import { account, server } from "../../account/state";
import { nameRefusal } from "../../company/presence";
import { LanguagePicker } from "../../lang/LanguagePicker";
import { rich, say } from "../../lang/say";
import { Logo } from "../../ui/Logo";
import { NameField } from "../NameField";
import { playerName } from "../name";
import { follow } from "../router";
import { SettingsButton } from "../SettingsButton";

function NameNote({ rated }: { rated: boolean }) {
  if (nameRefusal.value) return <p class="error">{nameRefusal.value}</p>;
  if (!rated || !account.value || account.value.name || account.value.signed_in) return null;
  return (
    <p class="hint">
      {rich("home.claimYourName", {
        link: (text) => (
          <a href="me" onClick={follow}>
            {text}
          </a>
        ),
      })}
    </p>
  );
}

/** Whose server this is, and who the player is. `rated` says that they have a rating to lose. */
export function Masthead({ rated }: { rated: boolean }) {
  const name = server.value?.name;
  return (
    <>
      <div class="home-brand">
        <h1>
          <Logo />
        </h1>
        <p class={name ? "server-name" : undefined} dir="auto">
          {name || say("home.clearYourRowsBury")}
        </p>
      </div>
      <div class="home-self">
        <NameField
          value={playerName.value}
          onInput={(typed) => {
            playerName.value = typed;
          }}
        />
        <LanguagePicker />
        <SettingsButton />
        <div class="name-note" aria-live="polite">
          <NameNote rated={rated} />
        </div>
      </div>
    </>
  );
}
