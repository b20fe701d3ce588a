// The session over a scripted socket and fake timers. test/netcode.test.ts runs it against the real server.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { plainRuleset } from "../../test/ruleset";
import { record } from "./records";
import { Session } from "./session";

let sockets: ScriptedSocket[];
let session: Session;
const page = Object.assign(new EventTarget(), { hidden: false });
const window = new EventTarget();

class ScriptedSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];
  onopen?: () => void;
  onmessage?: (event: { data: string | ArrayBuffer }) => void;
  onclose?: (event: { code: number }) => void;

  constructor() {
    sockets.push(this);
  }
  send(data) {
    this.sent.push(typeof data === "string" ? JSON.parse(data) : { type: "input", data });
  }
  close() {
    this.readyState = 3;
  }
}

const socket = () => sockets.at(-1);
const sent = (type: string) => socket().sent.filter((message) => message.type === type);
const hear = (type: string, fields = {}) => socket().onmessage({ data: JSON.stringify({ type, ...fields }) });
const hearBytes = (...bytes: number[]) => socket().onmessage({ data: Uint8Array.from(bytes).buffer });
const hearClose = (code: number) => socket().onclose({ code });

function open() {
  socket().readyState = 1;
  socket().onopen();
}

function welcome() {
  open();
  hear("welcome", { id: "me", token: "secret" });
}

function reconnect() {
  hearClose(1006);
  vi.advanceTimersToNextTimer();
  welcome();
}

const ROUND = "0190c6f2-7a3b-7c4d-8e5f-0123456789ab";
const hearPhase = (phase: string, origin = 60, held = 0) =>
  hear("room", { phase, round: { id: ROUND, origin, held } });

/** What a player is told on joining a round, with the room's clock at the given value. */
function hearRound(phase: string, clock: number) {
  hear("pong", { id: performance.now(), clock });
  hearPhase(phase);
  hear("start", { round: ROUND, ...plainRuleset(), players: [], seat: 0 });
  const pieceT = 6 | (6 << 5) | (21 << 9);
  hearBytes(2, ...record(1, [0]), ...record(16, [10, 1]), ...record(2, [pieceT & 255, pieceT >> 8]));
}

async function press(...actions) {
  for (const action of actions) session.round.value.act(action, performance.now());
  await Promise.resolve();
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", page);
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  sockets = [];
  session = new Session({ url: "ws://room", join: { name: "Ada" }, WebSocket: ScriptedSocket });
});

afterEach(() => {
  session.close();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("it comes back with the token that it was given", () => {
  welcome();
  expect(sent("join")).toEqual([{ type: "join", name: "Ada", predicts: true, rules_version: 2 }]);
  reconnect();
  expect(sent("join")).toMatchObject([{ name: "Ada", token: "secret" }]);
  expect(session.status.value).toBe("open");
});

test.for([1001, 1006, 4000, 4499])("close code %i means: come back", (code) => {
  welcome();
  hearClose(code);
  expect(session.status.value).toBe("reconnecting");
  vi.advanceTimersByTime(200);
  expect(sockets).toHaveLength(2);
});

test.for([1000, 4500, 4999])("close code %i means: do not", (code) => {
  welcome();
  hearClose(code);
  window.dispatchEvent(new Event("online"));
  vi.advanceTimersByTime(60_000);
  expect(sockets).toHaveLength(1);
  expect(session.status.value).toBe("closed");
  expect(session.failure.value).not.toBeNull();
});

test("the error just before a close is the failure, and any other is a notice", () => {
  welcome();
  hear("error", { code: "not_host", message: "No." });
  hear("error", { code: "kicked", message: "Out." });
  hearClose(4502);
  expect(session.notice.value).toEqual({ code: "not_host", message: "No." });
  expect(session.failure.value).toEqual({ code: "kicked", message: "Out." });
});

test("the wait between tries doubles up to 8 s, and is short again after a connection that lasted", () => {
  const nextWait = () => {
    const from = performance.now();
    hearClose(1006);
    vi.advanceTimersToNextTimer();
    return performance.now() - from;
  };
  for (const most of [200, 400, 800, 1600, 3200, 6400, 8000, 8000]) {
    expect(nextWait()).toSatisfy((wait) => wait >= most / 2 && wait <= most);
  }
  welcome();
  vi.advanceTimersByTime(4_000);
  hear("pings");
  vi.advanceTimersByTime(1_000);
  expect(nextWait()).toBeLessThanOrEqual(200);
});

test.for([
  ["online", window],
  ["visibilitychange", page],
] as const)("the event %s cuts the wait short, and leaves a live socket alone", ([name, target]) => {
  hearClose(1006);
  target.dispatchEvent(new Event(name));
  expect(sockets).toHaveLength(2);
  target.dispatchEvent(new Event(name));
  expect(sockets).toHaveLength(2);
});

test("a socket that never opens, or stops answering, is replaced", () => {
  vi.advanceTimersByTime(10_200);
  expect(sockets).toHaveLength(2);
  welcome();
  vi.advanceTimersByTime(4_900);
  expect(session.status.value).toBe("open");
  vi.advanceTimersByTime(700);
  expect(sockets.map(({ readyState }) => readyState)).toEqual([3, 3, 0]);
});

test("it pings in a burst, and then every 5 s", () => {
  welcome();
  vi.advanceTimersByTime(1_000);
  expect(sent("ping")).toHaveLength(8);
  for (let seconds = 0; seconds < 60; seconds++) {
    hear("pings");
    vi.advanceTimersByTime(1_000);
  }
  expect(sent("ping")).toHaveLength(8 + 12);
});

test("a command that cannot be sent gives notice, and is not sent later", () => {
  session.send({ type: "void" });
  expect(session.notice.value.code).toBe("offline");
  welcome();
  expect(sent("void")).toEqual([]);
});

test("chat is kept once, and only the last 200 lines", () => {
  welcome();
  for (const n of [1, 2, 1, 2, 3]) hear("chat", { n, text: `line ${n}` });
  hear("chat", { n: 3, text: "after a crash" });
  expect(session.chat.value.map(({ text }) => text)).toEqual(["line 1", "line 2", "after a crash"]);
  for (let n = 4; n <= 300; n++) hear("chat", { n });
  expect(session.chat.value).toHaveLength(200);
  expect(session.chat.value[0].n).toBe(101);
});

test("play starts by the clock, and its inputs wait for the phase", async () => {
  welcome();
  hearRound("countdown", 0);
  const round = session.round.value;
  expect(round.startsIn(performance.now())).toBeCloseTo(992, 0);
  await press("left");
  expect(round.board(0).piece.x).toBe(3);

  vi.advanceTimersByTime(1_000);
  await press("left");
  expect(round.board(0).piece.x).toBe(2);
  expect(sent("input")).toEqual([]);
  hearPhase("playing");
  expect(sent("input")).toHaveLength(1);
});

test("play starts on the room's word, if the clock is behind", async () => {
  welcome();
  hearRound("countdown", 40);
  hearPhase("playing");
  await press("left");
  expect(session.round.value.board(0).piece.x).toBe(2);
  expect(sent("input")).toHaveLength(1);
});

test("the actions of one event share a message, which is sent again after a pause and a reconnect", async () => {
  welcome();
  hearRound("playing", 62);
  await press("left", "cw");
  const [input, ...others] = sent("input");
  expect(others).toEqual([]);

  hearPhase("paused", 60, 2);
  expect(session.round.value.startsIn(performance.now())).toBe(Infinity);
  hearPhase("playing", 60, 2);
  expect(sent("input")).toEqual([input, input]);

  reconnect();
  hearRound("playing", 70);
  expect(sent("input")).toEqual([input]);
});

test("a round that is over shows the server's board, and takes no actions", async () => {
  welcome();
  hearRound("playing", 62);
  await press("left");
  hear("result", { round: ROUND, ticks: 1 });
  await press("right_wall");
  expect(session.round.value.board(0).piece.x).toBe(3);
  expect(session.round.value.tick).toBe(1);
  expect(sent("input")).toHaveLength(1);
});

test("a malformed frame is answered by rejoining for keyframes", () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  welcome();
  hearRound("playing", 62);
  hearBytes(2, 255);
  expect(session.status.value).toBe("reconnecting");
  expect(logged).toHaveBeenCalledOnce();
  logged.mockRestore();
});

test("a new connection is told the latest focus", () => {
  welcome();
  session.send({ type: "focus", seats: [1] });
  session.send({ type: "focus", seats: [7, 2] });
  reconnect();
  expect(sent("focus")).toEqual([{ type: "focus", seats: [7, 2] }]);
});
