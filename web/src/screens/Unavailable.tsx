import { say } from "../lang/say";
import { Mosaic } from "../ui/Mosaic";
import { follow } from "./router";

const GAP = "...aaa... ....a.... GGG...GGG GGGG.GGGG";

interface Props {
  title: string;
  why: string;
  /** What was asked for does not exist, so that trying again is the lesser way on. */
  missing: boolean;
}

/** Stands for a page's content that did not come, and offers the ways on. */
export function Unavailable({ title, why, missing }: Props) {
  return (
    <div class="vacancy" role="alert">
      <Mosaic cells={GAP} />
      <h1>{title}</h1>
      <p>{why}</p>
      <div class="row centered">
        <button type="button" class={missing ? undefined : "primary"} onClick={() => location.reload()}>
          {say("common.tryAgain")}
        </button>
        <a class={missing ? "button primary" : "button"} href="./" onClick={follow}>
          {say("common.goToHomePage")}
        </a>
      </div>
    </div>
  );
}
