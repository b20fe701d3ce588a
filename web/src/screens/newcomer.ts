import type { ReadonlySignal } from "@preact/signals";
import { ownToken } from "./identity";
import { remembered } from "./remembered";

// A browser that has an identity before it has this mark has played under an older client.
const newcomer = remembered("newcomer", !ownToken());

/** Whether the player has yet to finish the lesson, pass it by, or play a round. */
export const isNewcomer: ReadonlySignal<boolean> = newcomer;

export function graduate() {
  newcomer.value = false;
}
