import { useState } from "preact/hooks";
import { sharedSettings } from "../../host/sharing";
import { say } from "../../lang/say";
import { lazy } from "../../ui/lazy";
import { parseCode } from "../code";
import { goToRoom } from "../room/arrival";
import { Tile } from "./Tile";

const CreateDialog = lazy(async () => (await import("../deferred")).CreateDialog);

const ART = `
  .LL...II.
  .LL...II.
  .........
  LLLL.IIII
  LLLLOIIII
  LLLL.IIII
  L..L.I..I
  L..L.I..I`;

function JoinForm() {
  const [text, setText] = useState("");
  const [wrong, setWrong] = useState(false);

  function onSubmit(event: Event) {
    event.preventDefault();
    const code = parseCode(text);
    setWrong(!code);
    if (code) goToRoom(code);
  }

  return (
    <form class="row" onSubmit={onSubmit}>
      <input
        class="grow"
        aria-label={say("home.roomCodeOrLink")}
        aria-invalid={wrong}
        placeholder={say("home.roomCodeOrLink")}
        autocapitalize="characters"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">{say("common.join")}</button>
      {wrong && (
        <p class="error" role="alert">
          {say("home.roomCodeHas6")}
        </p>
      )}
    </form>
  );
}

export function FriendsTile() {
  const [shared] = useState(sharedSettings);
  const [creating, setCreating] = useState(!!shared);
  return (
    <>
      <Tile
        kind="friends"
        art={ART}
        action={
          <button type="button" onClick={() => setCreating(true)}>
            {say("home.createARoom")}
          </button>
        }
        hint={say("home.playWithFriends")}
      >
        <JoinForm />
      </Tile>
      {creating && <CreateDialog shared={shared} onClose={() => setCreating(false)} />}
    </>
  );
}
