import { remembered } from "../remembered";

const wanted = remembered("figures", false);

/** Whether the player has asked for rates and tables. Until then a room speaks in plain words. */
export const showsFigures = (): boolean => wanted.value;

export function setShowsFigures(shown: boolean): void {
  wanted.value = shown;
}
