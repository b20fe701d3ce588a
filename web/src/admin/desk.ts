// Calls to the moderators' API, by the operator's token if this tab has been given it, and else as the browser's player.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { call, request } from "../net/api";
import { readStored, writeStored } from "../prefs/storage";
import { toastError } from "../ui/Toasts";
import { type Answer, useAnswer } from "../ui/useAnswer";

const TOKEN = "rowfall.operator";

/** It is kept for the tab alone, so that it does not stay behind on a shared computer. */
export const operatorToken = signal(readStored(TOKEN, "session") ?? undefined);
operatorToken.subscribe((token) => writeStored(TOKEN, token ?? null, "session"));

/** Rises when the lists may have changed. */
export const revision = signal(0);

export const read = <T>(route: string, token = operatorToken.peek()) => call<T>(`admin/${route}`, { token });

/** A list that follows every change. What it last held stays while it is asked for again. */
export function useList<T>(route: string): Answer<T> {
  const answer = useAnswer(() => read<T>(route), [route, revision.value]);
  const last = useRef(answer);
  if (answer.value || answer.error) last.current = answer;
  return last.current;
}

export async function send<T = void>(
  route: string,
  body?: object,
  method: "POST" | "DELETE" = "POST",
): Promise<T> {
  try {
    const response = await request(`admin/${route}`, { method, body, token: operatorToken.peek() });
    return response.status === 204 ? (undefined as T) : await response.json();
  } finally {
    revision.value++;
  }
}

/** For a button with no form to show a refusal in. */
export const act = (route: string, body?: object) => void send(route, body).catch(toastError);
export const remove = (route: string) => void send(route, undefined, "DELETE").catch(toastError);
