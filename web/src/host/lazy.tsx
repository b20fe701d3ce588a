import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toast } from "../ui/Toasts";

type Dialogs = typeof import("./dialogs");

/** Stands in for one of the host's dialogs, whose code is fetched when the first of them opens. */
export function lazy<Props extends { onClose(): void }>(pick: (all: Dialogs) => FunctionComponent<Props>) {
  return (props: Props) => {
    const [dialogs, setDialogs] = useState<Dialogs>();
    useEffect(() => {
      import("./dialogs").then(setDialogs, () => {
        toast("This part of the page could not be loaded. Reload, and try again.", "error");
        props.onClose();
      });
    }, []);
    const Loaded = dialogs && pick(dialogs);
    return Loaded ? <Loaded {...props} /> : null;
  };
}
