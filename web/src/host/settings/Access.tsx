import { useState } from "preact/hooks";
import type { HostCommand } from "../../net/commands";
import type { Session } from "../../net/session";
import type { Room } from "../../net/wire";
import { count } from "../../screens/format";
import { Confirm } from "../tools/Confirm";
import { Option } from "../tools/Option";
import { WatchLinks } from "../WatchLinks";
import { Title } from "./Title";

type Changes = Omit<Extract<HostCommand, { type: "access" }>, "type">;

/** Who may come in. Unlike the rest of the settings, this can change during a match. */
export function Access({ session, room }: { session: Session; room: Room }) {
  const [password, setPassword] = useState("");
  const [revoking, setRevoking] = useState(false);
  const send = (changes: Changes) => session.send({ type: "access", ...changes });
  const toggle = (name: "public" | "locked", label: string, hint: string) => (
    <Option label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          checked={room[name]}
          onChange={(event) => send({ [name]: event.currentTarget.checked })}
        />
      )}
    </Option>
  );

  function onSubmit(event: Event) {
    event.preventDefault();
    send({ password });
    setPassword("");
  }

  return (
    <div class="setting-groups">
      <div class="stack">
        {!room.tournament && <Title session={session} room={room} />}
        <fieldset>
          <legend>Door</legend>
          {toggle("public", "Public", "Listed on the home page.")}
          {toggle("locked", "Locked", "Nobody new can join. The watch link still works.")}
          <div class="option">
            <span>{room.bans ? count(room.bans, "ban") : "Nobody is banned"}</span>
            <button
              type="button"
              class="small"
              disabled={!room.bans}
              onClick={() => send({ clear_bans: true })}
            >
              Clear bans
            </button>
          </div>
        </fieldset>
        <form class="field" onSubmit={onSubmit}>
          <h3>Password</h3>
          <div class="row">
            <input
              class="grow"
              type="password"
              autocomplete="new-password"
              aria-label="New password"
              placeholder="New password"
              value={password}
              onInput={(event) => setPassword(event.currentTarget.value)}
            />
            <button type="submit" disabled={!password}>
              Set
            </button>
            {room.has_password && (
              <button type="button" onClick={() => send({ password: "" })}>
                Remove
              </button>
            )}
          </div>
          <p class="hint" aria-live="polite">
            {room.has_password ? "Newcomers need the password." : "The room has no password."}
          </p>
        </form>
      </div>
      <section class="field">
        <h3>Watching</h3>
        <WatchLinks session={session} />
        {!room.tournament && (
          <button type="button" class="small danger" onClick={() => setRevoking(true)}>
            Revoke the watch link
          </button>
        )}
      </section>
      {revoking && (
        <Confirm
          title="Revoke the watch link?"
          action="Revoke"
          onConfirm={() => send({ new_watch_key: true })}
          onClose={() => setRevoking(false)}
        >
          Everybody who came by the watch link or the caster link is sent away, and the room gets new links.
        </Confirm>
      )}
    </div>
  );
}
