// Plays tournaments in brackets-manager. It reads a list of {type, entrants, settings}, and
// writes the matches of each. Sides and winners are numbered as in the Go package.
const { readFileSync } = require("node:fs");
const { BracketsManager } = require("brackets-manager");
const { InMemoryDatabase } = require("brackets-memory-db");

const UNKNOWN = -1;
const NOBODY = -2;

const entrantOf = (opponent) => (opponent === null ? NOBODY : (opponent.id ?? UNKNOWN));

let seed = 1;
function toss() {
  seed = (seed * 48271) % 2147483647;
  return seed % 2;
}

async function play({ type, entrants, settings }) {
  const storage = new InMemoryDatabase();
  const manager = new BracketsManager(storage);
  const seeding = Array.from({ length: entrants }, (_, i) => `seed ${i}`);
  await manager.create.stage({ tournamentId: 0, name: "oracle", type, seeding, settings });

  const matches = [];
  // Its ids run through the groups and their rounds, so each match comes after those that fill it.
  for (const drawn of await storage.select("match")) {
    const match = type === "round_robin" ? drawn : await storage.select("match", drawn.id);
    const round = await storage.select("round", match.round_id);
    const sides = [entrantOf(match.opponent1), entrantOf(match.opponent2)];
    const winner = toss();
    if (type !== "round_robin" && sides.every((entrant) => entrant >= 0)) {
      await manager.update.match({ id: match.id, [`opponent${winner + 1}`]: { result: "win" } });
    }
    matches.push({ group: match.group_id, round: round.number, sides, winner });
  }
  return matches;
}

async function main() {
  const played = [];
  for (const tournament of JSON.parse(readFileSync(0, "utf8"))) {
    played.push(await play(tournament));
  }
  console.log(JSON.stringify(played));
}

main();
