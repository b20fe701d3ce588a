import { useState } from "preact/hooks";
import type { Failure } from "../net/failure";

/** Sends a form, one request at a time, and keeps the server's refusal of the last. */
export function useSubmit(send: () => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Pick<Failure, "message" | "at">>();
  async function submit(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(undefined);
    await send().catch(setError);
    setBusy(false);
  }
  return { submit, busy, error, refusal: error?.message, dismiss: () => setError(undefined) };
}
