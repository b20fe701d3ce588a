import { say } from "../lang/say";
import { call } from "../net/api";
import type { Credential, SignInStart } from "../net/wire";
import { readStoredObject, writeStored } from "../prefs/storage";
import { toastError } from "../ui/Toasts";
import { adopt } from "./change";

const BEGUN = "rowfall.sign-in";

/** Leaves for the provider, which sends the browser back to the page `join`. */
export async function signIn(backTo = location.href) {
  try {
    const { url, secret } = await call<SignInStart>("sign-in", { method: "POST" });
    writeStored(BEGUN, JSON.stringify({ secret, backTo }), "session");
    location.assign(url);
  } catch (error) {
    toastError(error as Error);
  }
}

/** Returns where the sign-in began. */
export async function finishSignIn(answer: URLSearchParams): Promise<string> {
  const { secret, backTo } = readStoredObject(BEGUN, "session");
  writeStored(BEGUN, null, "session");
  if (answer.has("error")) throw new Error(say("account.signInDeclined"));
  const body = { code: answer.get("code"), state: answer.get("state"), secret };
  await adopt((await call<Credential>("sign-in/finish", { method: "POST", body })).token);
  return `${backTo}`;
}
