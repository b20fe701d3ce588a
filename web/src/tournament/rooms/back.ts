import { navigate } from "../../screens/router";
import { toast } from "../../ui/Toasts";
import type { Known } from "../data/known";
import { pageOf } from "../here";

/** Leaves a match's room for the bracket. It replaces the room's address, so that Back does not lead in again. */
export function backToBracket(t: Known, reason?: string) {
  if (reason) toast(reason);
  navigate(pageOf(t), { replace: true });
}
