import { signal } from "@preact/signals";
import { type ApiError, call } from "../../net/api";
import type { Tournament } from "../../net/wire";
import { type Known, merge } from "./known";

export const POLL_MS = 1500;
const IDLE_POLL_MS = 15_000;

/** One older answer is from a node that lags. This many in a row are from a restored backup. */
const MAX_OLDER_ANSWERS = 4;

/** Keeps a tournament up to date. */
export class Feed {
  readonly known = signal<Known | undefined>(undefined);
  /** Why the last question had no answer. */
  readonly trouble = signal<ApiError | undefined>(undefined);
  readonly route: string;
  private olderAnswers = 0;

  constructor(readonly id: string) {
    this.route = `tournaments/${id}`;
  }

  /** Polls until the returned function is called. */
  start(): () => void {
    let stopped = false;
    // Each timer is set after an answer, and not by the timer before: a hidden tab gets a chain of timers only
    // once a minute, which would call an entrant too late.
    const poll = async () => {
      if (stopped) return;
      await this.refresh();
      const forgotten = document.hidden && this.known.peek()?.state === "over";
      if (this.trouble.peek()?.code !== "not_found") setTimeout(poll, forgotten ? IDLE_POLL_MS : POLL_MS);
    };
    poll();
    return () => {
      stopped = true;
    };
  }

  /** Asks now. It never fails: that is told by `trouble`. */
  async refresh(): Promise<void> {
    const afresh = this.olderAnswers >= MAX_OLDER_ANSWERS;
    const since = afresh ? undefined : this.known.peek()?.revision;
    try {
      const answer = await call<Tournament>(since ? `${this.route}?since=${since}` : this.route);
      this.olderAnswers = since && answer.revision < since ? this.olderAnswers + 1 : 0;
      this.known.value = merge(afresh ? undefined : this.known.peek(), answer);
      this.trouble.value = undefined;
    } catch (error) {
      this.trouble.value = error as ApiError;
    }
  }
}
