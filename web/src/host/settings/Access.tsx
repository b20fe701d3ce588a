import { useState } from "preact/hooks";
import { say } from "../../lang/say";
import type { HostCommand } from "../../net/commands";
import type { Session } from "../../net/session";
import type { Room } from "../../net/wire";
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
        {!room.tournament && !room.standing && <Title session={session} room={room} />}
        <fieldset>
          <legend>{say("rules.door")}</legend>
          {room.standing && <p class="hint">{say("errors.reason.standing_room_fixed")}</p>}
          {!room.standing && toggle("public", say("rules.public"), say("common.listedOnHomePage"))}
          {!room.standing && toggle("locked", say("rules.locked"), say("rules.nobodyNewCanJoin"))}
          <div class="option">
            <span>
              {room.bans ? say("rules.banCount", { count: room.bans }) : say("rules.nobodyIsBanned")}
            </span>
            <button
              type="button"
              class="small"
              disabled={!room.bans}
              onClick={() => send({ clear_bans: true })}
            >
              {say("rules.clearBans")}
            </button>
          </div>
        </fieldset>
        <form class="field" hidden={room.standing} onSubmit={onSubmit}>
          <h3>{say("common.password")}</h3>
          <div class="row">
            <input
              class="grow"
              type="password"
              autocomplete="new-password"
              aria-label={say("rules.newPassword")}
              placeholder={say("rules.newPassword")}
              value={password}
              onInput={(event) => setPassword(event.currentTarget.value)}
            />
            <button type="submit" disabled={!password}>
              {say("rules.set")}
            </button>
            {room.has_password && (
              <button type="button" onClick={() => send({ password: "" })}>
                {say("rules.remove")}
              </button>
            )}
          </div>
          <p class="hint" aria-live="polite">
            {room.has_password ? say("rules.newcomersNeedPassword") : say("rules.roomHasNoPassword")}
          </p>
        </form>
      </div>
      <section class="field">
        <h3>{say("rules.watching")}</h3>
        <WatchLinks session={session} />
        {!room.tournament && (
          <button type="button" class="small danger" onClick={() => setRevoking(true)}>
            {say("rules.revokeWatchLink")}
          </button>
        )}
      </section>
      {revoking && (
        <Confirm
          title={say("rules.revokeWatchLinkQuestion")}
          action={say("rules.revoke")}
          onConfirm={() => send({ new_watch_key: true })}
          onClose={() => setRevoking(false)}
        >
          {say("rules.everybodyWhoCameByWatch")}
        </Confirm>
      )}
    </div>
  );
}
