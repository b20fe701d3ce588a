import { CLOSE_LEFT, CLOSE_REFUSED } from "./wire";

const SUBPROTOCOL = "rowfall.v1";

const FIRST_RETRY_MS = 200;
const MAX_RETRY_MS = 8_000;
/** A connection that lasted this long starts the back-off afresh. */
const STABLE_MS = 5_000;
const CONNECT_TIMEOUT_MS = 10_000;
const ANSWER_TIMEOUT_MS = 5_000;

const isFinal = (code: number) => code === CLOSE_LEFT || (code >= CLOSE_REFUSED && code <= 4999);

export interface SocketListener {
  onOpen(): void;
  onMessage(data: string | ArrayBuffer): void;
  /** The connection is gone, and another will be tried. */
  onLost(): void;
  /** The server closed the connection, and said not to come back. */
  onRefused(code: number): void;
}

/** A WebSocket that comes back by itself, with back-off, until it is refused or closed. */
export class Socket {
  private socket: WebSocket | undefined;
  private openedAt = Infinity;
  private failures = 0;
  /** With a socket, the deadline for hearing from it; without one, the next try. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly closed = new AbortController();

  constructor(
    private readonly url: string,
    private readonly listener: SocketListener,
    private readonly Transport: typeof WebSocket = WebSocket,
  ) {
    const retryNow = () => {
      if (!this.socket && !globalThis.document?.hidden) this.connect();
    };
    const { signal } = this.closed;
    globalThis.addEventListener?.("online", retryNow, { signal });
    globalThis.document?.addEventListener("visibilitychange", retryNow, { signal });
    this.connect();
  }

  /** Sends a message, and says whether there was a connection to send it on. */
  send(data: string | Uint8Array<ArrayBuffer>): boolean {
    if (this.socket?.readyState !== this.Transport.OPEN) return false;
    this.socket.send(data);
    return true;
  }

  /**
   * Gives up on the connection unless something arrives soon. Silence counts only after a question, because a
   * hidden tab's timers may not ask one for a minute.
   */
  expectAnswer(): void {
    this.timer ??= setTimeout(() => this.reconnect(), ANSWER_TIMEOUT_MS);
  }

  /** Drops the connection, and makes another after the back-off. */
  reconnect(): void {
    if (performance.now() - this.openedAt >= STABLE_MS) this.failures = 0;
    this.hangUp();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, MAX_RETRY_MS);
    // Spread, so that the clients of a restarted server do not all come at once.
    const [spread = 0] = crypto.getRandomValues(new Uint8Array(1));
    this.timer = setTimeout(() => this.connect(), wait * (1 - spread / 512));
    this.listener.onLost();
  }

  close(): void {
    this.closed.abort();
    this.hangUp();
  }

  private connect(): void {
    this.stopTimer();
    this.timer = setTimeout(() => this.reconnect(), CONNECT_TIMEOUT_MS);
    const socket = new this.Transport(this.url, SUBPROTOCOL);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.openedAt = performance.now();
      this.listener.onOpen();
    };
    socket.onmessage = ({ data }) => {
      this.stopTimer();
      this.listener.onMessage(data);
    };
    socket.onerror = () => {}; // a close follows
    socket.onclose = ({ code }) => {
      if (!isFinal(code)) return this.reconnect();
      this.close();
      this.listener.onRefused(code);
    };
  }

  private hangUp(): void {
    const { socket } = this;
    this.stopTimer();
    this.socket = undefined;
    this.openedAt = Infinity;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
