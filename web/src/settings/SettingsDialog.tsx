import { useState } from "preact/hooks";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { BindingList } from "./BindingList";
import { GAMEPAD, KEYBOARD } from "./devices";
import { FiguresForm } from "./FiguresForm";
import { FileBar } from "./FileBar";
import { GeneralForm } from "./GeneralForm";
import { HandlingForm } from "./HandlingForm";
import { TryOut } from "./TryOut";
import "./settings.css";

const SECTIONS = {
  Handling: () => <HandlingForm />,
  Keys: () => <BindingList device={KEYBOARD} />,
  Gamepad: () => <BindingList device={GAMEPAD} />,
  Figures: () => <FiguresForm />,
  General: () => <GeneralForm />,
};
type Section = keyof typeof SECTIONS;

/** The player's own settings. Each change takes effect at once. */
export function SettingsDialog({ onClose }: { onClose(): void }) {
  const [section, setSection] = useState<Section>("Handling");
  const names = Object.keys(SECTIONS) as Section[];
  const Form = SECTIONS[section];
  return (
    <Dialog title="Settings" onClose={onClose} wide>
      <div class="prefs">
        <div class="stack">
          <Choice
            label="Section"
            options={names.map((name) => [name, name])}
            value={section}
            onChange={setSection}
          />
          <Form />
        </div>
        <TryOut />
      </div>
      <FileBar />
    </Dialog>
  );
}
