import { ApiError, request } from "../net/api";
import { become, profileOf } from "../profile/own";
import { ensureToken, ownToken } from "../screens/identity";
import { refreshAccount } from "./state";

/** Changes the browser's account, and returns the answer once the change shows. */
export async function change<Answer = void>(
  route: string,
  body?: object,
  method: "POST" | "DELETE" = "POST",
) {
  const send = async () => request(route, { method, body, token: await ensureToken() });
  const response = await send().catch((error) => {
    if (!(error instanceof ApiError) || error.reason !== "player_deleted") throw error;
    become(); // nothing more is kept for that token
    return send();
  });
  const answer = response.status === 204 ? undefined : await response.json();
  await refreshAccount();
  return answer as Answer;
}

/** Makes the browser the player of a token that the server has just given it. */
export async function adopt(token: string) {
  if (token !== ownToken()) become(token, await profileOf(token).catch(() => null));
  await refreshAccount();
}
