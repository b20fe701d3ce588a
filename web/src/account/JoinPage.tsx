import { useLayoutEffect, useState } from "preact/hooks";
import { LanguagePicker } from "../lang/LanguagePicker";
import { say } from "../lang/say";
import { playerName } from "../screens/name";
import { follow, navigate, takeFragment, useTitle } from "../screens/router";
import { Notice } from "../ui/Notice";
import { useAnswer } from "../ui/useAnswer";
import { ClaimForm } from "./ClaimForm";
import { change } from "./change";
import { WaysIn } from "./Gate";
import { finishSignIn } from "./signIn";
import { account, outside, server } from "./state";

/** Carries out what the address has brought, and returns where to go next. Nothing means that a name comes first. */
async function arrive(invite: string | null, answer: URLSearchParams): Promise<string | undefined> {
  if (answer.has("state") || answer.has("error")) return finishSignIn(answer);
  if (!invite) return "./";
  await change("me/membership", { invite });
  return account.peek()?.recoverable || account.peek()?.signed_in ? "./" : undefined;
}

/** Where an invite's link leads, and where the sign-in provider sends a browser back to. */
export function JoinPage() {
  const [[invite, answer]] = useState(
    () => [takeFragment().get("invite"), new URLSearchParams(location.search)] as const,
  );
  const { value, error } = useAnswer(async () => {
    history.replaceState(null, "", location.pathname);
    return { next: await arrive(invite, answer) };
  }, []);
  const recovered = !!error && !outside.value && !!account.value?.member;
  useLayoutEffect(() => {
    if (value?.next || (recovered && invite)) navigate(value?.next ?? "./", { replace: true });
  }, [value, recovered]);

  const name = server.value?.name || "Rowfall";
  const title = error
    ? say("account.notLetIn")
    : value
      ? say("account.welcomeTo", { name })
      : say("common.connecting");
  useTitle(title);
  return (
    <Notice title={title} corner={<LanguagePicker />}>
      {error && (
        <>
          <p class="dim" role="alert">
            {error.message}
          </p>
          <WaysIn backTo={document.baseURI} />
          <a class="button quiet" href="./" onClick={follow}>
            {say("common.goToHomePage")}
          </a>
        </>
      )}
      {value && !value.next && (
        <ClaimForm
          intro={say("account.claimToStayIn")}
          name={playerName.peek()}
          onDone={() => navigate("./", { replace: true })}
        />
      )}
    </Notice>
  );
}
