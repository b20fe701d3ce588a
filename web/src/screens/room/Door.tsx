import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LanguagePicker } from "../../lang/LanguagePicker";
import { say } from "../../lang/say";
import type { Role } from "../../net/wire";
import { Notice } from "../../ui/Notice";
import { NameField } from "../NameField";
import { playerName, randomName } from "../name";
import { useTitle } from "../router";
import type { Step } from "./arrival";

interface Props {
  code: string;
  step: Step & { kind: "ask" };
  onStep(step: Step): void;
}

/** Asks a newcomer's name, and the password of a room that has one. */
export function Door({ code, step: { pass, opening, problem, needsPassword }, onStep }: Props) {
  const [name, setName] = useState(pass.name ?? "");
  const [password, setPassword] = useState("");
  const form = useRef<HTMLFormElement>(null);
  const title = needsPassword ? say("room.thisRoomHasPassword") : say("room.joinRoomCode", { code });
  useTitle(title);
  useLayoutEffect(() => [...(form.current?.querySelectorAll("input") ?? [])].at(-1)?.select(), []);

  function join(role?: Role) {
    const chosen = name.trim() || randomName();
    if (!pass.guest) playerName.value = chosen;
    onStep({ kind: "join", pass: { ...pass, name: chosen, password, role }, opening });
  }

  return (
    <Notice title={title} corner={<LanguagePicker />}>
      <form
        ref={form}
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          join(needsPassword ? pass.role : "player");
        }}
      >
        <NameField value={name} onInput={setName} free={pass.guest} />
        {needsPassword && (
          <label class="field">
            <span class="eyebrow">{say("common.password")}</span>
            <input
              type="password"
              value={password}
              onInput={(event) => setPassword(event.currentTarget.value)}
            />
          </label>
        )}
        {problem && (
          <p class="error" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="primary large">
          {say("common.join")}
        </button>
        <button type="button" class="quiet" onClick={() => join("spectator")}>
          {say("common.watch")}
        </button>
      </form>
    </Notice>
  );
}
