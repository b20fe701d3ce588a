import { call, request } from "../../net/api";
import { toast } from "../../ui/Toasts";
import type { Feed } from "./feed";

/** Speaks to a tournament's routes with an organiser's or an entrant's key. Routes start with a slash. */
export class Holder {
  constructor(
    private readonly feed: Feed,
    readonly key: string,
  ) {}

  ask<Answer>(route: string): Promise<Answer> {
    return call(this.feed.route + route, { token: this.key });
  }

  /** Makes a change, and returns once the page shows it. Without a body it deletes. */
  async send<Answer = void>(route: string, body?: object): Promise<Answer> {
    const response = await request(this.feed.route + route, {
      method: body ? "POST" : "DELETE",
      body,
      token: this.key,
    });
    const answer = response.status === 204 ? undefined : await response.json();
    await this.feed.refresh();
    return answer;
  }

  /** As `send`, with a refusal shown as a toast. It tells whether the change was made. */
  attempt(route: string, body?: object): Promise<boolean> {
    return this.send(route, body).then(
      () => true,
      (error: Error) => {
        toast(error.message, "error");
        return false;
      },
    );
  }
}
