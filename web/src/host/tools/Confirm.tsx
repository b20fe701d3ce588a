import type { ComponentChildren } from "preact";
import { Dialog } from "../../ui/Dialog";
import "./tools.css";
import { say } from "../../lang/say";

interface Props {
  title: string;
  /** The label of the button that goes ahead. */
  action: string;
  onConfirm(): void;
  /** Called after a confirmation too. */
  onClose(): void;
  children: ComponentChildren;
}

/** Asks before something that cannot be taken back. */
export function Confirm({ title, action, onConfirm, onClose, children }: Props) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div class="row dialog-actions">
        <button type="button" class="quiet" onClick={onClose}>
          {say("common.cancel")}
        </button>
        <button
          type="button"
          class="danger"
          onClick={() => {
            onConfirm();
            onClose();
          }}
        >
          {action}
        </button>
      </div>
    </Dialog>
  );
}
