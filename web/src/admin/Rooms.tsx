import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { OpenRoomList, Preset, StandingRoomList } from "../net/wire";
import { MAX_SEATS } from "../net/wire";
import { presetOptions } from "../screens/presets";
import { CopyButton } from "../ui/CopyButton";
import { Refusal } from "../ui/Refusal";
import { useSubmit } from "../ui/useSubmit";
import { operatorToken, remove, send, useList } from "./desk";
import { Who } from "./PlayerDialog";
import { Case, List, Risky, TextField } from "./parts";

const MAX_TITLE = 60;

function NewStandingRoom() {
  const [title, setTitle] = useState("");
  const [preset, setPreset] = useState<Preset>("versus");
  const [seats, setSeats] = useState("8");
  const { submit, busy, refusal } = useSubmit(async () => {
    await send("standing-rooms", { title, settings: { preset, seats: Number(seats) } });
    setTitle("");
  });
  return (
    <form class="panel admin-form" onSubmit={submit}>
      <TextField
        label={say("admin.roomTitle")}
        required
        maxLength={MAX_TITLE}
        value={title}
        onInput={setTitle}
      />
      <label class="field">
        <span class="eyebrow">{say("common.preset")}</span>
        <select value={preset} onChange={(event) => setPreset(event.currentTarget.value as Preset)}>
          {presetOptions().map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span class="eyebrow">{say("admin.seats")}</span>
        <input
          type="number"
          required
          min={2}
          max={MAX_SEATS}
          value={seats}
          onInput={(event) => setSeats(event.currentTarget.value)}
        />
      </label>
      <button type="submit" class="primary" disabled={busy}>
        {say("admin.keepOpen")}
      </button>
      <Refusal text={refusal} />
    </form>
  );
}

function StandingRooms() {
  return (
    <section class="stack">
      <h2>{say("admin.standingRooms")}</h2>
      <NewStandingRoom />
      <List
        answer={useList<StandingRoomList>("standing-rooms")}
        items={({ rooms }) => rooms}
        empty={say("admin.noStandingRooms")}
      >
        {({ code, url, title, settings }) => (
          <Case
            key={code}
            tools={
              <>
                <CopyButton class="small" text={url} label={say("common.copyLink")} />
                <Risky
                  label={say("admin.remove")}
                  warning={say("admin.removeStandingWarning")}
                  onConfirm={() => remove(`standing-rooms/${code}`)}
                />
              </>
            }
          >
            <bdi>{title}</bdi>
            <p class="hint">
              {code} · {say(`common.preset.${settings.preset}`)} ·{" "}
              {say("common.playerCount", { count: settings.seats })}
            </p>
          </Case>
        )}
      </List>
    </section>
  );
}

/** A server can have thousands. */
const MAX_SHOWN = 100;

export function Rooms() {
  const answer = useList<OpenRoomList>("rooms");
  const busiest = ({ rooms }: OpenRoomList) =>
    rooms.toSorted((a, b) => b.players + b.spectators - a.players - a.spectators).slice(0, MAX_SHOWN);
  const count = answer.value?.rooms.length ?? 0;
  return (
    <>
      <List answer={answer} items={busiest} empty={say("admin.noRooms")}>
        {({ code, title, mode, phase, seats, players, spectators, seated, ...room }) => (
          <Case
            key={code}
            tools={
              <>
                <a class="button small" href={`r/${code}`} target="_blank" rel="noreferrer">
                  {say("admin.visit")}
                </a>
                <Risky
                  label={say("admin.closeRoom")}
                  warning={say("admin.closeRoomWarning")}
                  onConfirm={() => remove(`rooms/${code}`)}
                />
              </>
            }
          >
            <p class="row">
              <b>{code}</b>
              <bdi>{title}</bdi>
              <span class="tag">{say(`common.mode.${mode}`)}</span>
              <span class="tag">{room.public ? say("admin.public") : say("admin.private")}</span>
            </p>
            <p class="hint">{say("admin.roomState", { phase, players, seats, spectators })}</p>
            <p class="row">
              {seated?.map((person) => !person.bot && person.id && <Who key={person.id} person={person} />)}
            </p>
          </Case>
        )}
      </List>
      {count > MAX_SHOWN && <p class="hint">{say("admin.busiestOf", { shown: MAX_SHOWN, count })}</p>}
      {operatorToken.value && <StandingRooms />}
    </>
  );
}
