import { signal } from "@preact/signals";
import { say } from "../lang/say";
import type { Failure } from "../net/failure";
import { failureOf } from "../net/failure";
import { RULES_VERSION } from "../net/session";
import { Socket } from "../net/socket";
import type { ClientMessage, Join, Matched, Searching, ServerMessage, Welcome } from "../net/wire";

interface Options {
  url: string;
  join: Join;
  onWelcome(welcome: Welcome): void;
  onMatched(match: Matched): void;
}

/** One search for an opponent, over as many connections as it takes. The signals are for reading only. */
export class Search {
  /** Null while there is no connection. */
  readonly progress = signal<Searching | null>(null);
  /** Why the search is held up, while it tries again. */
  readonly trouble = signal("");
  /** Why the server ended the search. */
  readonly failure = signal<Failure | null>(null);

  private readonly socket: Socket;
  private token: string | undefined;
  /** The error that explains the close that follows it. */
  private lastError: Failure | undefined;

  constructor(private readonly options: Options) {
    this.token = options.join.token;
    this.socket = new Socket(options.url, {
      onOpen: () => {
        const join: ClientMessage = {
          type: "join",
          ...options.join,
          token: this.token,
          rules_version: RULES_VERSION,
        };
        this.socket.send(JSON.stringify(join));
      },
      onMessage: (data) => this.onMessage(JSON.parse(data as string)),
      onLost: () => {
        this.progress.value = null;
        this.trouble.value = this.lastError?.message ?? say("common.connectionLostReconnectingByItself");
        this.lastError = undefined;
      },
      onRefused: (code) => {
        const message = say("common.serverClosedConnectionCode", { code });
        this.failure.value = this.lastError ?? { code: "closed", message };
      },
    });
  }

  /** Hanging up is all that it takes to leave the queue. */
  close(): void {
    this.socket.close();
  }

  private onMessage(message: ServerMessage): void {
    // The server reports each second, so silence means that the connection is dead.
    this.socket.expectAnswer();
    switch (message.type) {
      case "welcome":
        this.token = message.token;
        this.options.onWelcome(message);
        break;
      case "searching":
        this.progress.value = message;
        this.trouble.value = "";
        break;
      case "matched":
        this.close();
        this.options.onMatched(message);
        break;
      case "error":
        this.lastError = failureOf(message);
    }
  }
}
