import { idOf, post, tokenOf } from "../support/company";
import { expect, WEIGHTLESS } from "../support/fixtures";
import {
  ADA,
  BEN,
  CLEO,
  CLUB,
  CLUB_FLAGS,
  closeDialog,
  NAMES,
  open,
  openDialog,
  PROGRAM,
  press,
  sees,
} from "./pages";
import { atBothSizes, test, word } from "./proof";

const ROOMS = ["Common room", "Lunch break"];
const CROWD = ["Dmitri", "Evangeline", "Finn", "Gustavo", "Hana", "Ivo"];

test.use({ typed: [...NAMES, ...CROWD, ...ROOMS, CLUB.name, CLUB.notice] });

atBothSizes((size) => {
  test("an empty home, its dialogs, and the search", async ({ page, proof, server }) => {
    await open(page, "/", ".people footer");
    await page.locator(".alone").waitFor();
    await proof("home-newcomer");
    if (size === "laptop") await expect(page.locator(".home-solo")).toBeInViewport({ ratio: 1 });

    await press(page, "home.iHavePlayed");
    await page.getByLabel(word("home.roomCodeOrLink")).fill("?");
    await press(page, "common.join");
    await page.getByLabel(word("company.hideMe")).check();
    await sees(page, "company.youAreHidden");
    await proof("home-returning");
    await post(server, (await post(server, undefined, "guests")).token, "me/name", { name: BEN });
    await page.getByLabel(word("company.hideMe")).uncheck();
    await page.getByLabel(word("common.yourName")).fill(BEN);
    await page.locator(".name-note .error").waitFor();
    await proof("home-name-taken");
    await page.getByLabel(word("common.yourName")).fill(ADA);
    await openDialog(page, "home.createARoom");
    await proof("home-create");
    await closeDialog(page);
    await openDialog(page, "common.runATournament");
    await proof("home-tournament");

    await open(page, "/quick", "[data-own]");
    await page.locator(".reach").waitFor();
    await proof("search");
    await server.ban(await idOf(server, await tokenOf(page)));
    await sees(page, "quick.searchHasStopped");
    await proof("search-stopped");
  });

  test("a search that offers a bot", async ({ page, proof }) => {
    // The server offers one only after a wait.
    await page.routeWebSocket("**/ws/quick", (socket) => {
      socket.connectToServer().onMessage((text) => {
        const message = JSON.parse(String(text));
        socket.send(JSON.stringify(message.type === "searching" ? { ...message, bot_level: 3 } : message));
      });
    });
    await open(page, "/quick", "[data-own]");
    await sees(page, "quick.playLevelBotInstead");
    await proof("search-bot");
  });

  test.describe(() => {
    test.use({ flags: CLUB_FLAGS });

    test("a club's busy home, and challenges", async ({ page, proof, server, newOpponent }) => {
      await server.operate("POST", "standing-rooms", { title: ROOMS[0], settings: { seats: 8 } });
      const { code } = await server.createRoom({ title: ROOMS[1], public: true, settings: WEIGHTLESS });
      const cleo = await newOpponent(code, CLEO);
      const guests = {};
      for (const name of [BEN, PROGRAM, ...CROWD])
        guests[name] = (await post(server, undefined, "guests")).token;
      const beat = (name: string) =>
        post(server, guests[name], "presence", { name, program: name === PROGRAM });
      const arrive = async (...names: string[]) => {
        await expect(async () => {
          await Promise.all(names.map(beat));
          await open(page, "/", ".people footer");
          await expect(page.locator(".people .who a")).toHaveCount(names.length + 1, { timeout: 2000 });
        }).toPass();
      };
      await page.addInitScript((value) => {
        localStorage["rowfall.name"] ??= JSON.stringify({ value });
      }, ADA);

      await arrive(BEN, PROGRAM);
      await proof("home-club-newcomer");
      await press(page, "home.iHavePlayed");
      const token = await tokenOf(page);
      const id = await idOf(server, token);
      await server.operate("POST", `players/${id}`, { moderator: true });
      await arrive(BEN, PROGRAM, ...CROWD);
      await page.getByLabel(word("company.playRated")).check();
      const program = page.getByRole("listitem").filter({ hasText: PROGRAM });
      await expect(program.locator(".tag")).toHaveText(word("profile.program"));
      await expect(program.getByRole("button")).toHaveText(word("company.challenge"));
      await proof("home-busy");

      await Promise.all([BEN, PROGRAM].map(beat));
      await page.getByRole("listitem").filter({ hasText: BEN }).getByRole("button").click();
      await post(server, guests[PROGRAM], "challenges", { to: id, name: PROGRAM, program: true });
      await expect(page.locator(".challenge")).toHaveCount(2);
      await proof("home-challenges");
      await press(page, "company.decline");
      await press(page, "company.takeBack");

      const ada = await newOpponent(code, ADA, { token });
      for (const player of [ada, cleo]) player.ready();
      await ada.untilPlaying();
      await open(page, "/", ".way-back");
      await proof("home-running");
    });
  });
});
