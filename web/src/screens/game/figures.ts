import { prefs, setPrefs } from "../../prefs/prefs";

/** Whether the player has asked for rates and tables. Until then a room speaks in plain words. */
export const showsFigures = (): boolean => prefs.value.showFigures;

export const setShowsFigures = (showFigures: boolean) => setPrefs({ showFigures });
