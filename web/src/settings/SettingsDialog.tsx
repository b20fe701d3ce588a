import { useState } from "preact/hooks";
import { prefs } from "../prefs/prefs";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { BindingList } from "./BindingList";
import { GAMEPAD, KEYBOARD } from "./devices";
import { FiguresForm } from "./FiguresForm";
import { FileBar } from "./FileBar";
import { GeneralForm } from "./GeneralForm";
import { HandlingForm } from "./HandlingForm";
import { LookForm } from "./LookForm";
import { SoundForm } from "./SoundForm";
import { TryOut } from "./TryOut";
import "./settings.css";
import { say } from "../lang/say";

const SECTIONS = {
  look: () => <LookForm />,
  sound: () => <SoundForm />,
  keys: () => <BindingList device={KEYBOARD} />,
  gamepad: () => <BindingList device={GAMEPAD} />,
  handling: () => <HandlingForm />,
  figures: () => <FiguresForm />,
  general: () => <GeneralForm />,
};
type Section = keyof typeof SECTIONS;

/** The player's own settings. Each change takes effect at once. */
export function SettingsDialog({ onClose }: { onClose(): void }) {
  // Handling is all jargon to somebody who has not asked for figures.
  const [section, setSection] = useState<Section>(prefs.peek().showFigures ? "handling" : "look");
  const names = Object.keys(SECTIONS) as Section[];
  const Form = SECTIONS[section];
  return (
    <Dialog title={say("common.settings")} onClose={onClose} wide>
      <div class="prefs">
        <Choice
          label={say("settings.section")}
          options={names.map((name) => [name, say(`settings.section.${name}`)])}
          value={section}
          onChange={setSection}
        />
        <div class="stack">
          <Form />
        </div>
        <TryOut />
      </div>
      <FileBar />
    </Dialog>
  );
}
