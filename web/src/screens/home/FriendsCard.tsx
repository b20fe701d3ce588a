import { useState } from "preact/hooks";
import { sharedSettings } from "../../host/sharing";
import { say } from "../../lang/say";
import { Icon } from "../../ui/Icon";
import { lazy } from "../../ui/lazy";
import { Mosaic } from "../../ui/Mosaic";
import { parseCode } from "../code";
import { goToRoom } from "../room/arrival";

const CreateDialog = lazy(async () => (await import("../deferred")).CreateDialog);

const ART = `
  .......I.....ZZ...
  .......I......ZZ..
  .......I.....zz...
  .......I..OO..zz.L
  OOJJJZZi..OOJJJLLL
  OOTSJLZi..GGGGG.GG
  JTTSSLZi..GGGGG.GG
  JJTOOLLi..GGGGG.GG`;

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

export function FriendsCard() {
  const [shared] = useState(sharedSettings);
  const [creating, setCreating] = useState(!!shared);
  return (
    <section class="card">
      <div class="art">
        <Mosaic cells={ART} />
      </div>
      <h2>{say("home.playWithFriends")}</h2>
      <p class="hint">{say("home.fromDuelToHundred")}</p>
      <JoinForm />
      <button type="button" class="large" onClick={() => setCreating(true)}>
        <Icon name="plus" />
        {say("home.createARoom")}
      </button>
      {creating && <CreateDialog shared={shared} onClose={() => setCreating(false)} />}
    </section>
  );
}
