import { say } from "../../lang/say";
import { follow } from "../router";
import { Tile } from "./Tile";

const ART = `
  ....OO.
  ...OO..
  ..OO...
  .OOOOO.
  ...OO..
  ..OO...
  .OO....
  .O.....`;

/** Where quick match stands while the lesson is the first action. */
export function QuickTile() {
  return (
    <Tile
      kind="quick"
      art={ART}
      action={
        <a href="quick" onClick={follow}>
          {say("common.quickMatch")}
        </a>
      }
      hint={say("home.duelWithSomebody")}
    />
  );
}
