import { useState } from "preact/hooks";
import { IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";

const SettingsDialog = lazy(async () => (await import("../settings/SettingsDialog")).SettingsDialog);

export function SettingsButton({ onOpen }: { onOpen?: () => void }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon="settings"
        label="Settings"
        onClick={() => {
          setOpen(true);
          onOpen?.();
        }}
      />
      {open && <SettingsDialog onClose={() => setOpen(false)} />}
    </>
  );
}
