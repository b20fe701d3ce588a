import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { say } from "../lang/say";
import { Icon } from "../ui/Icon";
import "./tray.css";

/** Takes folded tools off the boards again, once one has done its work. */
export function putToolsAway() {
  document.querySelector<HTMLElement>(".host-tools:popover-open")?.hidePopover();
}

/** A host's buttons, side by side, or folded behind one. */
export function HostTools({ folded, children }: { folded: boolean; children: ComponentChildren }) {
  const id = useId();
  const label = say("host.tools");
  return (
    <>
      {folded && (
        <button type="button" class="quiet square" popovertarget={id} aria-label={label} title={label}>
          <Icon name="crown" />
        </button>
      )}
      <fieldset id={id} class="host-tools" popover={folded ? "auto" : undefined} aria-label={label}>
        {children}
      </fieldset>
    </>
  );
}
