import type { ComponentChildren } from "preact";
import { Mosaic } from "../../ui/Mosaic";
import "./tiles.css";

interface Props {
  kind: "bot" | "friends" | "quick";
  art: string;
  /** A button or a link, which the whole tile presses. */
  action: ComponentChildren;
  hint: string;
  children?: ComponentChildren;
}

/** One of the home page's large choices. */
export function Tile({ kind, art, action, hint, children }: Props) {
  return (
    <div class="home-tile" data-kind={kind}>
      <div class="art">
        <Mosaic cells={art} />
      </div>
      {action}
      <p class="hint">{hint}</p>
      {children && <div class="options">{children}</div>}
    </div>
  );
}
