import { useEffect, useState } from "preact/hooks";
import { call } from "../net/api";
import { poll } from "../net/poll";
import type { Attendee, Presence } from "../net/wire";
import { crowded, isOther, presence } from "./presence";
import { useSettled } from "./useSettled";

/** A search costs the server more than the list does. */
const SEARCH_SECONDS = 10;

/** The others here with an id, or a text in their name. The server is asked only if its list leaves some out. */
export function useFound(text: string): Attendee[] {
  const sought = text.trim().toLowerCase();
  const asked = useSettled(crowded.value ? sought : "");
  const [beyond, setBeyond] = useState<Attendee[]>();
  useEffect(() => {
    setBeyond(undefined);
    if (!asked) return;
    return poll(async (stopped) => {
      const { people } = await call<Presence>(`presence?find=${encodeURIComponent(asked)}`);
      if (!stopped.aborted) setBeyond(people);
      return SEARCH_SECONDS;
    });
  }, [asked]);
  const people = (asked === sought && beyond) || presence.value?.people || [];
  return people
    .filter(isOther)
    .filter(({ id, name }) => id === sought || name.toLowerCase().includes(sought));
}
