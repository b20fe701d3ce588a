import type { FunctionComponent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { say } from "../lang/say";
import { withAssets } from "./assets";
import { toast } from "./Toasts";

/** Stands in for a dialog whose code is left out of the first load, and fetched when it opens. */
export function lazy<Props extends { onClose(): void }>(load: () => Promise<FunctionComponent<Props>>) {
  let ready: FunctionComponent<Props> | undefined;
  /** Fetches it ahead, so that it opens at once. A failure is told only when it is opened. */
  const preload = () =>
    withAssets(load()).then(
      (loaded) => {
        ready = loaded;
      },
      () => {},
    );
  const StandIn = (props: Props) => {
    const [Loaded, setLoaded] = useState(() => ready);
    useLayoutEffect(() => {
      withAssets(load()).then(
        (dialog) => setLoaded(() => dialog),
        () => {
          toast(say("common.thisPartOfPage"), "error");
          props.onClose();
        },
      );
    }, []);
    return Loaded ? <Loaded {...props} /> : null;
  };
  return Object.assign(StandIn, { preload });
}
