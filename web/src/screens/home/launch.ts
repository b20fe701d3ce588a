import { createRoom } from "../../net/api";
import type { Command } from "../../net/commands";
import type { NewRoom } from "../../net/wire";
import { toast } from "../../ui/Toasts";
import { goToRoom } from "../room/arrival";

let busy = false;

/** Creates a room and enters it as its host, sending the opening commands. A double click makes one room. */
export async function launch(request: NewRoom, opening: Command[] = []) {
  if (busy) return;
  busy = true;
  try {
    const { code, host_key } = await createRoom(request);
    goToRoom(code, { host_key, opening });
  } catch (error) {
    toast((error as Error).message, "error");
  } finally {
    busy = false;
  }
}

export function playBot(level: number) {
  launch({}, [
    { type: "add_bot", level },
    { type: "ready", ready: true },
  ]);
}
