import { withAssets } from "../ui/assets";
import { useAnswer } from "../ui/useAnswer";

/** The code that is left out of the first load, once it has come. It is for parts that a screen can do without. */
export const useLater = () => useAnswer(() => withAssets(import("./deferred")), []).value;
