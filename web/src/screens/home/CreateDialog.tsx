import { useState } from "preact/hooks";
import type { Settings } from "../../net/wire";
import { Choice } from "../../ui/Choice";
import { Dialog } from "../../ui/Dialog";
import { MAX_TITLE_LENGTH } from "../lengths";
import { PRESET_SUMMARIES, PRESETS } from "../presets";
import { launch } from "./launch";

const VISIBILITIES = [
  [false, "Private"],
  [true, "Public"],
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
    <Dialog title="Create a room" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        {shared ? (
          <p class="hint">This room will use the rules from the link that you opened.</p>
        ) : (
          <div class="field">
            <span class="eyebrow">Preset</span>
            <Choice label="Preset" options={PRESETS} value={preset} onChange={setPreset} />
            <p class="hint">{PRESET_SUMMARIES[preset]}</p>
          </div>
        )}
        <label class="field">
          <span class="eyebrow">Seats, 2 to 100</span>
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
          <span class="eyebrow">Visibility</span>
          <Choice label="Visibility" options={VISIBILITIES} value={listed} onChange={setListed} />
          <p class="hint">
            {listed ? "Listed on the home page." : "Only for people with the link or the code."}
          </p>
        </div>
        <label class="field">
          <span class="eyebrow">Title, if you want one</span>
          <input
            maxLength={MAX_TITLE_LENGTH}
            dir="auto"
            value={title}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          <span class="eyebrow">Password, if you want one</span>
          <input
            type="password"
            autocomplete="new-password"
            value={password}
            onInput={(event) => setPassword(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary large">
          Create
        </button>
      </form>
    </Dialog>
  );
}
