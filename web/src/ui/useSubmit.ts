import { useState } from "preact/hooks";

/** Sends a form, one request at a time, and keeps the server's refusal of the last. */
export function useSubmit(send: () => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  async function submit(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setRefusal(undefined);
    await send().catch((error: Error) => setRefusal(error.message));
    setBusy(false);
  }
  return { submit, busy, refusal, dismiss: () => setRefusal(undefined) };
}

/** A refusal without the API's name for the field, for a form that has only the one. */
export const withoutField = (refusal: string | undefined) => refusal?.replace(/^[\w.[\]]+: /, "");
