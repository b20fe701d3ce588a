import { say } from "../../lang/say";
import type { Inside } from "../room/Bar";

/** For a host who has lost a duel to a bot: plays again, by the same rules, against the level below. */
export function easierBot({ session, room, you }: Inside) {
  const bot = room.players.find((player) => player.bot);
  const level = (bot?.bot ?? 0) - 1;
  if (!bot || level < 1 || room.players.length !== 2 || !you.host || you.role !== "player") return;
  const swap = () => {
    session.send({ type: "kick", member: bot.id });
    session.send({ type: "add_bot", level });
    session.send({ type: "ready", ready: true });
  };
  return (
    <button type="button" onClick={swap}>
      {say("game.tryEasierBot")}
    </button>
  );
}
