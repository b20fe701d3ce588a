import { useLayoutEffect } from "preact/hooks";
import type { View } from "../draw/view";
import type { Round } from "../engine/round";
import { isForGame } from "../input/focus";
import { Choice } from "../ui/Choice";
import "./viewbar.css";
import { say } from "../lang/say";

type Overview = "player" | "grid" | "leader";

const overviews = () =>
  [
    ["player", say("host.auto")],
    ["grid", say("host.grid")],
    ["leader", say("host.leader")],
  ] as const;

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  view: View;
  onView(view: View): void;
  round: Round;
}

/**
 * Chooses what to watch. A player who is out starts on "Auto", which stays with somebody who is still playing.
 * For somebody without a seat, the left and right arrows go through the players.
 */
export function ViewBar({ view, onView, round }: Props) {
  const { players } = round;
  const seated = round.seat !== null;
  const shown = view.kind === "follow" ? view.seat : view.kind === "player" && seated ? "player" : "grid";
  const follow = (seat: number | "leader") => onView({ kind: "follow", seat });

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const step = STEPS[event.code];
      if (!step || seated || !isForGame(event)) return;
      event.preventDefault();
      const at = players.findIndex(({ seat }) => seat === shown);
      const next = players.at((at < 0 ? Math.min(step, 0) : at + step) % players.length);
      if (next) follow(next.seat);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <div class="viewbar">
      <Choice<Overview | null>
        label={say("host.view")}
        options={overviews().slice(seated ? 0 : 1)}
        value={typeof shown === "number" ? null : shown}
        onChange={(kind) => kind && (kind === "leader" ? follow(kind) : onView({ kind }))}
      />
      <select
        aria-label={say("common.followAPlayer")}
        value={typeof shown === "number" ? shown : ""}
        onChange={(event) => follow(+event.currentTarget.value)}
      >
        <option value="" disabled>
          {say("host.follow")}
        </option>
        {players.map(({ seat, name }) => (
          <option key={seat} value={seat}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
