import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import type { Server as Listener } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openFront } from "./front";

export const ADMIN_TOKEN = "operator-of-the-browser-tests";

/** The real binary, on a free loopback port and in a folder of its own. */
export class Server {
  url = "";
  readonly #folder = mkdtempSync(join(tmpdir(), "rowfall-run-"));
  #process?: ChildProcess;
  #port?: number;
  #front?: Listener;

  /** Only one that is restartable keeps its address through a stop and a start. */
  constructor(
    readonly restartable = false,
    readonly binary = process.env.ROWFALL_BIN,
  ) {}

  /** Runs a new server for as long as it is used. */
  static async lend(
    use: (server: Server) => Promise<void>,
    restartable = false,
    binary?: string,
    flags: string[] = [],
  ) {
    const server = new Server(restartable, binary);
    try {
      await server.start(...flags);
      await use(server);
    } finally {
      await server.dispose();
    }
  }

  /** Starts it; after a stop, with the same folder. */
  async start(...flags: string[]) {
    if (this.url && !this.restartable) throw new Error("restarting takes test.use({ restartable: true })");
    const args = ["--addr", "127.0.0.1:0", "--exempt-networks", "127.0.0.0/8", "--admin-token", ADMIN_TOKEN];
    const child = spawn(this.binary, [...args, ...flags], { cwd: this.#folder });
    this.#process = child;
    this.#port = await new Promise((resolve, reject) => {
      let output = "";
      const read = (chunk) => {
        output += chunk;
        const local = /Local:\s+http:\S+:(\d+)\s/.exec(output);
        if (local) resolve(Number(local[1]));
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`the server ended before it listened:\n${output}`)));
    });
    if (this.restartable) this.#front ??= await openFront(() => this.#port);
    this.url = `http://127.0.0.1:${this.#front?.address().port ?? this.#port}`;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    this.#port = undefined;
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  async dispose() {
    await this.stop("SIGKILL");
    this.#front?.close();
    rmSync(this.#folder, { recursive: true });
  }

  /** Calls the operator's API. */
  async operate(method: string, path: string, body?: object) {
    const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
    const response = await fetch(`${this.url}/api/v1/admin/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }

  closeRoom = (code: string) => this.operate("DELETE", `rooms/${code}`);

  ban = (target: string) => this.operate("POST", "bans", { target });

  /** Creates a room through the API. Its countdown is 1 s unless the settings say otherwise. */
  async createRoom({ settings = {}, ...rest } = {}) {
    const body = JSON.stringify({ ...rest, settings: { countdown: 1, ...settings } });
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${ADMIN_TOKEN}` };
    const response = await fetch(`${this.url}/api/v1/rooms`, { method: "POST", headers, body });
    if (!response.ok) throw new Error(`creating a room: ${await response.text()}`);
    const room = await response.json();
    // The server's links may name the LAN address, and tests stay on loopback.
    return JSON.parse(JSON.stringify(room).replaceAll(new URL(room.url).origin, this.url));
  }
}
