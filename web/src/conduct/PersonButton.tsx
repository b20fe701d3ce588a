import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Named } from "../net/wire";
import { IconButton } from "../ui/Icon";
import { PersonDialog } from "./PersonDialog";
import type { Scene } from "./scene";
import "./conduct.css";

interface Props {
  person: Named;
  scene?: Scene;
}

/** Opens what anybody can do about another player. */
export function PersonButton(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon="more"
        label={say("conduct.blockOrReportName", { name: props.person.name })}
        onClick={() => setOpen(true)}
      />
      {open && <PersonDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The same, as the name before a line of chat. The dialog is its caller's, since it outlives the line. */
export function Speaker({ name, onClick }: { name: string; onClick(): void }) {
  return (
    <button
      type="button"
      class="speaker"
      title={say("conduct.blockOrReportName", { name })}
      onClick={onClick}
    >
      <bdi>{name}</bdi>
    </button>
  );
}
