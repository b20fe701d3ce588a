import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { takeDoubleClicksOnce } from "./input/clicks";
import { workMenusByPad } from "./input/menus";
import { reducedMotion } from "./prefs/prefs";
import { recoverIdentity } from "./profile/own";
import { App } from "./screens/App";
import { ownToken, setOwnToken } from "./screens/identity";

const RECOVERY_WAIT_MS = 1500;

effect(() => {
  document.documentElement.classList.toggle("still", reducedMotion());
});

// A page that the browser kept frozen for its Back button has lost its socket and its place.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

workMenusByPad();
takeDoubleClicksOnce();

const start = () => render(<App />, document.getElementById("app") as HTMLElement);
if (ownToken()) {
  setOwnToken(ownToken()); // which renews its spare
  start();
} else {
  const impatience = new Promise((resolve) => setTimeout(resolve, RECOVERY_WAIT_MS));
  Promise.race([recoverIdentity(), impatience]).then(start, start);
}
