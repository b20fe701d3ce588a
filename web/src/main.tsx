import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import { render } from "preact";
import { Toasts } from "./ui/Toasts";

render(<Toasts />, document.getElementById("app") as HTMLElement);
