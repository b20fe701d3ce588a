import { useState } from "preact/hooks";
import { toast } from "../ui/Toasts";

/** `more`, if there are further entries, is what asks for them. */
interface Page<Entry> {
  entries: Entry[];
  more?: string;
}

/** A list that grows by a page at a time. `loadMore` is there for as long as it can. */
export function usePages<Entry>(first: Page<Entry>, ask: (before: string) => Promise<Page<Entry>>) {
  const [{ entries, more }, setLoaded] = useState(first);
  async function load(before: string) {
    try {
      const page = await ask(before);
      // After a double click the same page comes twice.
      setLoaded((old) =>
        old.more === before ? { ...page, entries: [...old.entries, ...page.entries] } : old,
      );
    } catch (error) {
      toast((error as Error).message, "error");
    }
  }
  return { entries, loadMore: more ? () => load(more) : undefined };
}
