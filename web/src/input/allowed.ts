import type { Rules } from "../engine/state";
import type { Control } from "../prefs/bindings";

/** Whether a control does anything under the rules. */
export const allows = (rules: Rules, control: Control) =>
  control === "hold" ? rules.hold : control !== "flip" || rules.kicks === "srs+";
