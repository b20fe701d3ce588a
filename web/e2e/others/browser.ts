import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The little that the suite asks of a browser that Playwright cannot drive. Clicks and keys are real ones. */
export interface Browser {
  open(url: string): Promise<void>;
  reload(): Promise<void>;
  /** Runs a function in the page, on the first element of a selector. Without one it gives null. */
  on<T>(selector: string, run: (element: HTMLElement, arg) => T, arg?: unknown): Promise<T | null>;
  click(x: number, y: number): Promise<void>;
  /** Presses and releases each character's key. */
  type(text: string): Promise<void>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

export const WINDOW = { width: 1100, height: 720 };

/** The source of an expression that does what {@link Browser.on} asks. */
export const callOn = (selector: string, run: unknown, arg: unknown) =>
  `((element) => element && (${run})(element, ${JSON.stringify(arg)}))(document.querySelector(${JSON.stringify(selector)}))`;

/** The path of the first of some programs that is installed. */
export const installed = (...names: string[]) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
