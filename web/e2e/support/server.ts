import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** The real binary, on a free loopback port and in a folder of its own. */
export class Server {
  url = "";
  readonly #folder = mkdtempSync(join(tmpdir(), "rowfall-run-"));
  #process?: ChildProcess;

  /** Starts it; after a stop, on the same port and with the same folder. */
  async start(...flags: string[]) {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const args = ["--addr", address, "--exempt-networks", "127.0.0.0/8", ...flags];
    const child = spawn(process.env.ROWFALL_BIN, args, { cwd: this.#folder });
    this.#process = child;
    this.url = await new Promise((resolve, reject) => {
      let output = "";
      const read = (chunk) => {
        output += chunk;
        const local = /Local:\s+(http:\S+)\s/.exec(output);
        if (local) resolve(local[1]);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`the server ended before it listened:\n${output}`)));
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }

  /** Creates a room through the API. Its countdown is 1 s unless the settings say otherwise. */
  async createRoom({ settings = {}, ...rest } = {}) {
    const body = JSON.stringify({ ...rest, settings: { countdown: 1, ...settings } });
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${this.url}/api/v1/rooms`, { method: "POST", headers, body });
    if (!response.ok) throw new Error(`creating a room: ${await response.text()}`);
    const room = await response.json();
    // The server's links may name the LAN address, and tests stay on loopback.
    return JSON.parse(JSON.stringify(room).replaceAll(new URL(room.url).origin, this.url));
  }
}
