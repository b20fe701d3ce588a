// What the server is, and what this browser's player is to it.
import { computed, effect, signal, untracked } from "@preact/signals";
import { say } from "../lang/say";
import { call, caller, getServerInfo } from "../net/api";
import type { Failure } from "../net/failure";
import type { Account, ServerInfo } from "../net/wire";
import { become } from "../profile/own";
import { identityChanges, ownToken } from "../screens/identity";
import { playerName } from "../screens/name";
import { toast } from "../ui/Toasts";
import { followSettings } from "./settings";

/** Each is unset until it is known. A browser that is nobody yet has no account. */
export const server = signal<ServerInfo | undefined>(undefined);
export const account = signal<Account | undefined>(undefined);

/** Whether a closed server is keeping this browser out. */
export const outside = signal(false);

let latest = 0;

/** Asks again. A failure leaves what is known, and the next refusal asks once more. */
export async function refreshAccount(): Promise<void> {
  const turn = ++latest;
  const [info, own] = await Promise.all([
    getServerInfo().catch(() => undefined),
    ownToken() ? call<Account>("me/account").catch(() => account.peek()) : undefined,
  ]);
  if (turn !== latest) return;
  account.value = own;
  if (own?.name) playerName.value = own.name;
  if (!info) return;
  server.value = info;
  outside.value = !!info.outsider;
}

/** `token` is the one that was refused, where that is known. */
function onRefusal({ reason }: Failure, token?: string) {
  const own = ownToken();
  if (reason === "signed_out" && own && token === own) {
    become();
    toast(say("account.signedOut"));
  } else if (reason === "members_only" ? !outside.peek() : reason === "signed_out" && !token) {
    void refreshAccount(); // a socket may have had a guest's token, or one from before a renewal
  }
}

caller.token = ownToken;

export function followAccount() {
  caller.onRefusal = onRefusal;
  identityChanges.subscribe(() => {
    account.value = undefined;
    void refreshAccount();
  });
  const keeper = computed(() => (account.value?.kept && !outside.value ? account.value.id : undefined));
  effect(() => {
    const id = keeper.value;
    return id ? untracked(() => followSettings(id)) : undefined;
  });
}
