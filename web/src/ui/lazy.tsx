import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { styled } from "./styled";
import { toast } from "./Toasts";

/** Stands in for a dialog whose code is left out of the first load, and fetched when it opens. */
export function lazy<Props extends { onClose(): void }>(load: () => Promise<FunctionComponent<Props>>) {
  return (props: Props) => {
    const [Loaded, setLoaded] = useState<FunctionComponent<Props>>();
    useEffect(() => {
      styled(load()).then(
        (dialog) => setLoaded(() => dialog),
        () => {
          toast("This part of the page could not be loaded. Reload, and try again.", "error");
          props.onClose();
        },
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : null;
  };
}
