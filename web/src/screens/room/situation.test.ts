import { expect, test } from "vitest";
import { awaited } from "./situation";

const player = (name, changes = {}) => ({ name, connected: true, ready: true, ...changes });
const lobby = (...players) => awaited({ settings: { mode: "match" }, players });

test("a lobby says what it is waiting for", () => {
  expect(lobby(player("Ada"))).toBe("Waiting for players");
  expect(lobby(player("Ada"), player("Ben", { ready: false }))).toBe("1 of 2 ready");
  expect(lobby(player("Ada", { team: 1 }), player("Ben", { team: 1 }))).toBe("Waiting for a second team");
  expect(lobby(player("Ada", { team: 1 }), player("Ben", { team: 2 }))).toBe("2 of 2 ready");
  expect(lobby(player("Ada"), player("Ben"), player("Cy", { connected: false }))).toBe(
    "Waiting a moment for Cy to come back",
  );
});
