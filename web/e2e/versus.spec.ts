import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { lockedRows } from "./support/pixels";
import { Player } from "./support/player";
import { PATIENCE_MS } from "./support/until";
import { amendNewRooms, enter, ready, wantFigures } from "./support/visit";
import { recordTexts } from "./support/words";

test.use(SMALL_WINDOW);

test("two friends play a match while a third watches", async ({ page, newPerson, server }) => {
  const ada = new Player(page);
  const ben = new Player(await newPerson());
  let link: string;
  await amendNewRooms(page, () => WEIGHTLESS);

  await test.step("Ada creates a private room", async () => {
    await page.goto("/");
    await page.getByLabel("Your name").fill("Ada");
    await page.getByRole("button", { name: "Create a room" }).click();
    await page.getByRole("radio", { name: "Guideline" }).check();
    await page.getByRole("button", { name: "Create", exact: true }).click();
    await expect(page.getByRole("list", { name: "Rules" })).toContainText(/Guideline rules.*Private/);
    await expect(page).toHaveTitle("Waiting for players · Rowfall");
    // The link may name the LAN address, and tests stay on loopback.
    link = server.url + new URL(await page.getByLabel("Invite link").inputValue()).pathname;
    expect(link).toBe(page.url());
  });

  await test.step("Ben joins, both get ready, and they are dealt the same pieces", async () => {
    await enter(ben.page, link, "Ben");
    await ready(ben.page);
    await expect(page.getByRole("list", { name: "Seats" })).toContainText(/Ada.*Not ready.*Ben.*Ready/);
    await shot(page, "lobby");
    await page.keyboard.press("Enter");
    await Promise.all([ada.frames.untilPlaying(), ben.frames.untilPlaying()]);
    expect(ada.frames.last.start.starts_in_ms).toBeGreaterThan(2000);
    const dealt = ({ frames: { own } }) => [own.piece.kind, ...own.next.slice(0, 5)];
    expect(dealt(ada)).toEqual(dealt(ben));
  });

  await test.step("Ada's clears push garbage into Ben's board", async () => {
    await ada.playUntil((board) => board.sent > 0);
    // Only others are told when a board's garbage is ready to rise.
    await ada.frames.until(() => ada.frames.boards.get(1).due > 0);
    await ben.playUntil((board) => board.received > 0);
    expect(ada.frames.own.lines).toBeGreaterThan(0);
    expect(ben.frames.rows(1).join("")).toContain("G");
  });

  const cleo = await newPerson();
  await test.step("Cleo comes mid-round, and sees the boards that the players see", async () => {
    const seen = new Frames(cleo);
    await enter(cleo, link, "Cleo");
    await expect(cleo).toHaveTitle("Watching · Rowfall");
    await expect(async () => {
      for (const [seat, player] of [ada, ben].entries()) {
        expect(seen.rows(seat)).toEqual(player.frames.rows(seat));
        expect(await lockedRows(cleo, seat)).toEqual(await lockedRows(player.page, seat));
        expect(await lockedRows(cleo, seat)).toEqual(seen.rows(seat));
      }
    }).toPass({ timeout: PATIENCE_MS });
    await shot(cleo, "watching");
  });

  await test.step("a reload resumes Ada's seat", async () => {
    const { welcome, start } = ada.frames.last;
    const { pieces } = ada.frames.own;
    await page.reload();
    await expect(page).toHaveTitle("Playing · Rowfall");
    expect(ada.frames.last.welcome).not.toBe(welcome);
    expect(ada.frames.last).toMatchObject({
      welcome: { id: welcome.id },
      start: { round: start.round, seat: 0 },
    });
    await ada.playUntil((board) => board.pieces >= pieces + 3);
  });

  await test.step("Ben tops out, and everybody sees that Ada won", async () => {
    await ben.topOut();
    await expect(page.getByRole("heading", { name: "You win" })).toBeVisible();
    await expect(ben.page.getByRole("heading", { name: "Ada wins" })).toBeVisible();
    await expect(cleo).toHaveTitle("Ada wins · Rowfall");
    for (const screen of [page, ben.page]) await expect(screen.getByRole("table")).toHaveCount(0);
    await page.getByRole("button", { name: "Show figures" }).click();
    const { lines, sent, attack, pieces, largest_spike } = ada.frames.last.result.standings[0];
    const cells = page.getByRole("row", { name: /^1 Ada/ }).getByRole("cell");
    await expect(cells).toHaveText([
      "1",
      /^\d+\.\d\d$/,
      /^\d+\.\d$/,
      (attack / pieces).toFixed(2),
      /^\d+\.\d$/,
      `${largest_spike}`,
      `${lines}`,
      `${sent}`,
      /^\d:\d\d\.\d\d$/,
    ]);
    await expect(page.getByRole("row", { name: /^2 Ben/ })).toContainText("Knocked out by Ada");
    await shot(page, "result");
    await expectAccessible(page);
  });

  await test.step("a rematch is one key away", async () => {
    const { round } = ada.frames.last.start;
    await ben.page.keyboard.press("Enter");
    await expect(page.getByText("1 of 2 ready")).toBeVisible();
    await page.keyboard.press("Enter");
    await expect(cleo).toHaveTitle("Watching · Rowfall");
    await ada.frames.until(() => ada.frames.last.start.round !== round);
  });

  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  expect(metrics).toMatch(/^rowfall_rounds_total\S* [1-9]/m);
  expect(metrics).toMatch(/^rowfall_garbage_lines_total\S* [1-9]/m);
});

test("one click starts a match against a bot of the remembered level", async ({ page }) => {
  const player = new Player(page);
  await page.goto("/");
  await page.getByRole("radio", { name: "2" }).check();
  await page.reload();
  const name = await page.getByLabel("Your name").inputValue();
  await page.getByRole("button", { name: "Play a bot" }).click();

  await player.frames.untilPlaying();
  expect(player.frames.last.start.players).toMatchObject([{ name }, { bot: 2 }]);
  await player.frames.until(() => player.frames.boards.get(1).pieces > 0);
  await expectAccessible(page);
  await player.topOut();
  await expect(
    page.getByRole("heading", { name: `${player.frames.last.start.players[1].name} wins` }),
  ).toBeVisible();

  await page.getByRole("button", { name: "Back to the lobby" }).click();
  await expect(page.getByText("won the last match")).toBeVisible();
  await page.getByRole("button", { name: "Leave" }).click();
  await expect(page.getByRole("button", { name: "Play a bot" })).toBeVisible();
});

test("a player who is out watches on, and the score shows in the break", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 3, first_to: 2 } });
  const ada = new Player(page);
  await wantFigures(page);
  await enter(page, room.url, "Ada");
  const [ben, cleo] = [await newOpponent(room.code, "Ben"), await newOpponent(room.code, "Cleo")];
  ben.ready();
  cleo.ready();
  await ready(page);

  await ada.topOut();
  await expect(page.getByText("You are out.")).toBeVisible();
  await expect(page).toHaveTitle("Out · Rowfall");
  await shot(page, "out");
  await expectAccessible(page);

  const shown = await recordTexts(page, "main");
  await ben.topOut();
  await expect
    .poll(shown)
    .toContainEqual(
      expect.stringMatching(/Cleo wins the roundAda 0Ben 0Cleo 1.*1Cleo.*2Ben.*3Ada.*Next round in/),
    );
  await expect(page).toHaveTitle("Playing · Rowfall");
});
