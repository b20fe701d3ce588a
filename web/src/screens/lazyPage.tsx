import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { lazy } from "../ui/lazy";
import { Failed } from "./room/Failed";

const FAILURE = { code: "unreachable", message: "This page could not be loaded." } as const;

/** Stands in for a page whose code is left out of the first load. */
export function lazyPage<Props>(load: () => Promise<FunctionComponent<Props>>) {
  const Page = lazy<Props & { onClose(): void }>(load);
  return (props: Props) => {
    const [failed, setFailed] = useState(false);
    return failed ? <Failed failure={FAILURE} /> : <Page {...props} onClose={() => setFailed(true)} />;
  };
}
