import { post } from "../support/company";
import { expect, WEIGHTLESS } from "../support/fixtures";
import { holdRun, race, signIn } from "../support/history";
import { ADA, BEN, CLEO, choose, NAMES, open, PROGRAM, press, sees } from "./pages";
import { atBothSizes, test, word } from "./proof";

const CROWD = ["Dmitri", "Evangeline", "Finn", "Gustavo", "Hana", "Ivo"];
const NO_ID = "00000000-0000-4000-8000-000000000000";

// Intl words the day on which a week ends.
test.use({ typed: [...NAMES, ...CROWD, "Monday Sunday"] });

/** Has the first of two who search win by forfeit, and returns the match's id. */
async function ratedMatch(newOpponent, ...players: { name: string; token: string }[]) {
  const searches = await Promise.all(players.map(({ name, token }) => newOpponent("quick", name, { token })));
  const [winner, loser] = await Promise.all(
    players.map(async ({ name, token }, i) => {
      const { code, seat_key } = await searches[i].next("matched");
      return newOpponent(code, name, { seat_key, token });
    }),
  );
  await loser.untilPlaying();
  loser.leave();
  return (await winner.next("room", (room) => !!room.match)).match;
}

atBothSizes(() => {
  test("leaderboards and profiles", async ({ page, proof, server, newOpponent }) => {
    const [ada, ben, cleo] = await Promise.all(
      [ADA, BEN, CLEO].map(async (name) => ({ name, ...(await post(server, undefined, "guests")) })),
    );
    const racing = Promise.all(
      [ada, ben, cleo].map(({ name, token }) => race(server, name, { mode: "sprint" }, token)),
    );
    const holding = holdRun(server, ADA, { mode: "dig", goal_garbage: 10 }, ada.token);
    await open(page, "/leaderboards?board=dig100", ".vacancy h2");
    await proof("boards-empty");
    await open(page, "/me", ".account");
    await proof("profile-empty");

    const [runs] = await Promise.all([racing, holding]);
    for (const run of runs) if (run.held) await run.accept();

    await post(server, ada.token, "me/name", { name: ADA });
    await ratedMatch(newOpponent, ben, ada);
    const match = await ratedMatch(newOpponent, ada, ben);
    await signIn(page, server, ada.token);

    await open(page, "/leaderboards", ".records [aria-current=true]");
    await proof("boards");
    await choose(page, "profile.thisWeek");
    await sees(page, "profile.weekEnds");
    await proof("boards-week");

    await open(page, "/me", ".progress [data-board=rating]");
    await expect(page.getByText(word("common.piecesS"))).toHaveCount(0);
    await proof("profile-own");
    await open(page, `/m/${match}`, ".standings");
    await expect(page.getByText(word("common.piecesS"))).toHaveCount(0);
    await proof("match-rated");

    await post(server, ben.token, "presence", { name: BEN });
    await open(page, `/p/${runs[1].id}`, ".rivalry .live");
    await press(page, "game.showFigures");
    await sees(page, "common.piecesS");
    await proof("profile-other");
    await page.locator(".profile-heading .square").click();
    await sees(page, "conduct.blockHint");
    await proof("person");
    await press(page, "conduct.report");
    await proof("person-report");
  });

  test("match pages", async ({ page, proof, server, newOpponent }) => {
    /** Plays a match that the first to join wins. */
    async function play(names: string[], settings = {}) {
      const { code } = await server.createRoom({
        public: true,
        settings: { ...WEIGHTLESS, seats: names.length, ...settings },
      });
      const players = [];
      for (const name of names) players.push(await newOpponent(code, name, { program: name === PROGRAM }));
      for (const player of players) player.ready();
      const [first] = players;
      for (let number = 1; number <= (settings.first_to ?? 1); number++) {
        const start = await first.next("start", (start) => start.number === number);
        await first.untilPlaying();
        const { team } = start.players[0];
        const losers =
          names.length === 1
            ? start.players
            : start.players.slice(1).filter((rival) => !team || rival.team !== team);
        for (const { seat } of losers) await players[seat].topOut();
      }
      const { match } = await first.next("room", (room) => !!room.match);
      return { match, id: players.at(-1).last.welcome.id };
    }
    const [duel, many, teams, solo] = await Promise.all([
      play([ADA, PROGRAM], { first_to: 2 }),
      play([...NAMES, ...CROWD]),
      play([ADA, BEN, CLEO, CROWD[1]], { teams: 2 }),
      play([ADA], { mode: "sprint" }),
    ]);
    for (const [name, { match }] of Object.entries({ many, teams, solo, duel })) {
      await open(page, `/m/${match}`, ".standings");
      await proof(`match-${name}`);
    }
    await press(page, "game.showFigures");
    await proof("match-figures");
    await open(page, `/p/${duel.id}`, ".records");
    await proof("profile-program");
  });

  test("pages that have nothing to show", async ({ page, proof }) => {
    const missing = {
      match: `m/${NO_ID}`,
      player: `p/${NO_ID}`,
      replay: `replay/${NO_ID}`,
      position: "practice#board=?",
    };
    for (const [name, path] of Object.entries(missing)) {
      await open(page, `/${path}`, "main [role=alert]");
      await proof(`missing-${name}`);
    }
    await open(page, "/r/nothing", ".notice");
    await proof("missing-page");
    await page.route("**/api/v1/leaderboards/*", (route) => route.abort());
    await open(page, "/leaderboards", "main [role=alert]");
    await proof("unreachable");
  });
});
