import { useState } from "preact/hooks";
import { say } from "../lang/say";
import { IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";

const SettingsDialog = lazy(async () => (await import("../settings/SettingsDialog")).SettingsDialog);

export function SettingsButton({ onOpen }: { onOpen?: () => void }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon="settings"
        label={say("common.settings")}
        onClick={() => {
          setOpen(true);
          onOpen?.();
        }}
      />
      {open && <SettingsDialog onClose={() => setOpen(false)} />}
    </>
  );
}
