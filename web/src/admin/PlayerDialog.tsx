import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { SecretLink } from "../account/MoveDialog";
import { LineForm } from "../host/tools/LineForm";
import { Option } from "../host/tools/Option";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";
import type { Credential, Dossier, Named, PlayerChange } from "../net/wire";
import { MAX_NAME_LENGTH } from "../screens/lengths";
import { Pending } from "../screens/Page";
import { Dialog } from "../ui/Dialog";
import { toastError } from "../ui/Toasts";
import { act, operatorToken, remove, send, useList } from "./desk";
import { Risky, type Span, SpanField, secondsOf, TextField } from "./parts";

const MAX_REASON = 300;

/** The player whose dialog is open. */
export const subject = signal<Named | undefined>(undefined);

export const nameOf = ({ name }: Named) => name || say("admin.unnamed");

/** A player's name, which opens their dialog. */
export function Who({ person }: { person: Named }) {
  const open = () => {
    subject.value = person;
  };
  return (
    <button type="button" class="who" onClick={open}>
      <bdi>{nameOf(person)}</bdi>
    </button>
  );
}

export const banText = (until?: string) =>
  until ? say("admin.bannedUntil", { until: dateOf(until) }) : say("admin.bannedForGood");

export function Standing({ player: { claimed, member, moderator, muted_until, ban } }: { player: Dossier }) {
  return (
    <>
      {claimed && <span class="tag">{say("account.claimed")}</span>}
      {member && <span class="tag">{moderator ? say("account.moderator") : say("admin.member")}</span>}
      {muted_until && <span class="tag bad">{say("admin.mutedUntil", { until: dateOf(muted_until) })}</span>}
      {ban && <span class="tag bad">{banText(ban.until)}</span>}
    </>
  );
}

function Sanctions({ player: { id, muted_until, ban } }: { player: Dossier }) {
  const [span, setSpan] = useState<Span>({ amount: 1, unit: "day" });
  const [reason, setReason] = useState("");
  function impose(event: SubmitEvent) {
    event.preventDefault();
    const seconds = secondsOf(span);
    if (event.submitter?.dataset.sanction === "ban") act("bans", { target: id, reason, seconds });
    else act(`players/${id}`, { mute_seconds: seconds });
  }
  return (
    <form class="stack" onSubmit={impose}>
      <SpanField label={say("admin.forHowLong")} value={span} endless onChange={setSpan} />
      <TextField label={say("admin.reason")} maxLength={MAX_REASON} value={reason} onInput={setReason} />
      <div class="row">
        {muted_until ? (
          <button type="button" onClick={() => act(`players/${id}`, { mute_seconds: 0 })}>
            {say("admin.unmute")}
          </button>
        ) : (
          <button type="submit" disabled={!span.unit}>
            {say("admin.mute")}
          </button>
        )}
        {ban ? (
          <button type="button" onClick={() => remove(`bans/${id}`)}>
            {say("admin.liftBan")}
          </button>
        ) : (
          <button type="submit" class="danger" data-sanction="ban">
            {say("admin.ban")}
          </button>
        )}
      </div>
    </form>
  );
}

function Role({
  label,
  hint,
  on,
  onChange,
}: {
  label: string;
  hint: string;
  on: boolean;
  onChange(on: boolean): void;
}) {
  return (
    <Option label={label} hint={hint}>
      {(control) => <input {...control} type="checkbox" checked={on} onChange={() => onChange(!on)} />}
    </Option>
  );
}

export function PlayerDialog({ person }: { person: Named }) {
  const route = `players/${person.id}`;
  const { value: player, error } = useList<Dossier>(route);
  const [issued, setIssued] = useState<Credential>();
  const name = player?.name || person.name;
  const set = (change: PlayerChange) => act(route, change);
  const close = () => {
    subject.value = undefined;
  };
  return (
    <Dialog title={nameOf({ ...person, name })} onClose={close}>
      {!player && <Pending error={error} />}
      {issued && <SecretLink fragment={`token=${issued.token}`} warning={say("admin.giveThemThisLink")} />}
      {player && !issued && (
        <>
          <div class="row">
            <Standing player={player} />
            <a href={`p/${player.id}`} target="_blank" rel="noreferrer">
              {say("common.profile")}
            </a>
          </div>
          <Sanctions player={player} />
          <hr />
          <LineForm
            key={name}
            label={say("account.name")}
            action={say("admin.rename")}
            value={name}
            maxLength={MAX_NAME_LENGTH}
            onSubmit={(name) => set({ name })}
          />
          <p class="hint">{say("admin.renameHint")}</p>
          <div>
            <Role
              label={say("admin.member")}
              hint={say("admin.memberHint")}
              on={player.member}
              onChange={(member) => set({ member })}
            />
            {operatorToken.value && (
              <Role
                label={say("account.moderator")}
                hint={say("admin.moderatorHint")}
                on={player.moderator}
                onChange={(moderator) => set({ moderator })}
              />
            )}
          </div>
          <Risky
            label={say("admin.reissue")}
            warning={say("admin.reissueWarning")}
            onConfirm={() => send<Credential>(`${route}/reissue`).then(setIssued, toastError)}
          />
        </>
      )}
    </Dialog>
  );
}
