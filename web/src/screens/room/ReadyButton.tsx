import { useShortcut } from "../../input/shortcuts";
import { rich, say } from "../../lang/say";
import type { Command } from "../../net/commands";
import type { Inside } from "./Bar";
import { Countdown } from "./Countdown";
import { Key } from "./Key";
import { awaited, maySit } from "./situation";

interface NextStep {
  text: string;
  command: Command;
  /** It takes an earlier step back. */
  undoes?: boolean;
}

function nextStep({ session, room, you, code }: Inside, label: string): NextStep | undefined {
  if (!code || room.decided) return;
  if (you.role === "player") {
    const ready = room.players.find(({ id }) => id === session.welcome.value?.id)?.ready;
    return {
      text: ready ? say("room.notReady") : label,
      command: { type: "ready", ready: !ready },
      undoes: ready,
    };
  }
  if (!maySit(room, you)) return;
  if (you.queue) return { text: say("room.leaveTheQueue"), command: { type: "stand" }, undoes: true };
  const free = room.settings.seats - room.players.length;
  return { text: free > 0 ? say("common.takeASeat") : say("common.queueForSeat"), command: { type: "sit" } };
}

/** A member's next step towards playing, one key away, under what the room is waiting for. */
export function ReadyButton({ label, ...inside }: Inside & { label: string }) {
  const { session, room, you } = inside;
  const step = nextStep(inside, label);
  const act = step && (() => session.send(step.command));
  useShortcut("ready", act);
  return (
    <div class="ready">
      <p class="hint" role="status">
        {room.starts_at
          ? rich("room.startsInSeconds", { seconds: <Countdown session={session} clock={room.starts_at} /> })
          : awaited(room)}
        {you.queue > 0 && ` · ${say("room.youAreNumberQueue", { queue: you.queue })}`}
      </p>
      {step && (
        <button type="button" class={step.undoes ? "large" : "primary large"} onClick={act}>
          {step.text} <Key of="ready" />
        </button>
      )}
    </div>
  );
}
