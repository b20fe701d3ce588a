import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { afterAll, beforeAll } from "vitest";
import { goCommand } from "./go";

/** Runs the real server on loopback for this file's tests. */
export function runServer(): { port: number } {
  const command = goCommand("./cmd/rowfall");
  const server = { port: 0 };
  let child: ChildProcess | undefined;

  beforeAll(async () => {
    const flags = ["--addr", "127.0.0.1:0", "--exempt-networks", "127.0.0.0/8"];
    const started = spawn(command.path, flags, { cwd: command.dir, stdio: ["ignore", "pipe", "pipe"] });
    child = started;
    let log = "";
    started.stderr.on("data", (text) => {
      log += text;
    });
    for await (const line of createInterface(started.stdout)) {
      server.port = Number(line.match(/Local: +http:\/\/127\.0\.0\.1:(\d+)/)?.[1]);
      if (server.port) return;
    }
    throw new Error(`the server did not start:\n${log}`);
  }, 60_000);

  afterAll(async () => {
    if (child?.kill()) await once(child, "exit");
  });
  return server;
}
