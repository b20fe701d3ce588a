import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { say } from "../lang/say";
import { lazy } from "../ui/lazy";
import { Failed } from "./room/Failed";

const failure = () => ({ code: "unreachable", message: say("common.thisPageCouldNotBeLoaded") }) as const;

/** Stands in for a page whose code is left out of the first load. */
export function lazyPage<Props>(load: () => Promise<FunctionComponent<Props>>) {
  const Page = lazy<Props & { onClose(): void }>(load);
  const StandIn = (props: Props) => {
    const [failed, setFailed] = useState(false);
    return failed ? <Failed failure={failure()} /> : <Page {...props} onClose={() => setFailed(true)} />;
  };
  return Object.assign(StandIn, { preload: Page.preload });
}
