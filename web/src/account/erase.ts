import { say } from "../lang/say";
import type { ApiError } from "../net/api";
import { deletePlayer } from "../net/history";
import { become } from "../profile/own";
import { toast } from "../ui/Toasts";

/** Whether a request that failed like this may have been carried out all the same. */
const leavesOpen = (error: unknown) => ["unreachable", "unavailable"].includes((error as ApiError).code);

/** Deletes all that the server holds of the browser's player. */
export async function erase() {
  try {
    // To delete twice does no harm, and tells what came of a try whose answer was lost.
    await deletePlayer().catch((error) => (leavesOpen(error) ? deletePlayer() : Promise.reject(error)));
  } catch (error) {
    const outcome = leavesOpen(error) ? say("profile.yourDataMayNotHave") : say("profile.nothingWasDeleted");
    return toast(`${outcome} ${(error as Error).message}`, "error");
  }
  // The server keeps nothing more for this token, so playing on needs a new one.
  become();
  toast(say("profile.yourDataHasBeen"));
}
