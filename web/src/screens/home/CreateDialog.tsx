import { useState } from "preact/hooks";
import { say } from "../../lang/say";
import type { Settings } from "../../net/wire";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { MAX_TITLE_LENGTH } from "../lengths";
import { presetOptions, presetSummary } from "../presets";
import { launch } from "./launch";

const visibilities = () =>
  [
    [false, say("home.private")],
    [true, say("home.public")],
  ] as const;

interface Props {
  /** Settings that came with the page's link. */
  shared?: Partial<Settings> | null;
  onClose(): void;
}

export function CreateDialog({ shared, onClose }: Props) {
  const [title, setTitle] = useState("");
  const [seats, setSeats] = useState(String(shared?.seats ?? 2));
  const [preset, setPreset] = useState(shared?.preset ?? "versus");
  const [listed, setListed] = useState(false);
  const [password, setPassword] = useState("");

  function onSubmit(event: Event) {
    event.preventDefault();
    launch({
      title: title.trim(),
      public: listed,
      password,
      settings: { ...shared, preset, seats: Number(seats) },
    });
  }

  return (
    <Dialog title={say("home.createARoom")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        {shared ? (
          <p class="hint">{say("home.thisRoomWillUse")}</p>
        ) : (
          <div class="field">
            <span class="eyebrow">{say("common.preset")}</span>
            <Choice
              label={say("common.preset")}
              options={presetOptions()}
              value={preset}
              onChange={setPreset}
            />
            <p class="hint">{presetSummary(preset)}</p>
          </div>
        )}
        <label class="field">
          <span class="eyebrow">{say("home.seats2To100")}</span>
          <input
            type="number"
            required
            min={2}
            max={100}
            value={seats}
            onInput={(event) => setSeats(event.currentTarget.value)}
          />
        </label>
        <div class="field">
          <span class="eyebrow">{say("home.visibility")}</span>
          <Choice
            label={say("home.visibility")}
            options={visibilities()}
            value={listed}
            onChange={setListed}
          />
          <p class="hint">{listed ? say("common.listedOnHomePage") : say("home.onlyForPeopleWithLink")}</p>
        </div>
        <label class="field">
          <span class="eyebrow">{say("home.titleIfYouWant")}</span>
          <input
            maxLength={MAX_TITLE_LENGTH}
            dir="auto"
            value={title}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          <span class="eyebrow">{say("home.passwordIfYouWant")}</span>
          <input
            type="password"
            autocomplete="new-password"
            value={password}
            onInput={(event) => setPassword(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary large">
          {say("home.create")}
        </button>
      </form>
    </Dialog>
  );
}
