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
} else recoverIdentity().then(start, start);
