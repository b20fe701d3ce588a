import { type ApiError, call, request } from "../../net/api";
import { toast } from "../../ui/Toasts";
import type { Feed } from "./feed";

/** Speaks to a tournament's routes with an organiser's or an entrant's key. Routes start with a slash. */
export class Holder {
  constructor(
    private readonly feed: Feed,
    readonly key: string,
    /** Called when the server no longer takes the key. */
    private readonly onRefused: () => void,
  ) {}

  private readonly fail = (error: ApiError): never => {
    if (error.code === "wrong_key") this.onRefused();
    throw error;
  };

  ask<Answer>(route: string): Promise<Answer> {
    return call<Answer>(this.feed.route + route, { token: this.key }).catch(this.fail);
  }

  /** Makes a change, and returns once the page shows it. Without a body it deletes. */
  async send<Answer = void>(route: string, body?: object): Promise<Answer> {
    const response = await request(this.feed.route + route, {
      method: body ? "POST" : "DELETE",
      body,
      token: this.key,
    }).catch(this.fail);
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
