import { signed } from "../profile/wording";
import "./change.css";

/** What a match did to a rating, in the colour of a gain or a loss. */
export function Change({ by }: { by: number }) {
  return (
    <b class="change" data-way={Math.sign(Math.round(by))}>
      {signed(by)}
    </b>
  );
}
