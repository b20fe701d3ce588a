import { expect, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { button, closeDialog, confirm, dialog, openHostTools, openSettings } from "./support/hosting";
import { expectAccessible, shot } from "./support/inspect";
import type { Opponent } from "./support/opponent";
import { enter, expectPhase, ready } from "./support/visit";
import { recordTexts } from "./support/words";

const RESERVED = [{ name: "Ada" }, { name: "Ben" }];

test("a referee runs a first-to-3 between reserved seats", async ({
  page,
  server,
  newPerson,
  newOpponent,
}) => {
  const room = await server.createRoom({ reserved: RESERVED, settings: { ...WEIGHTLESS, first_to: 3 } });
  const readMatch = async () => {
    const headers = { Authorization: `Bearer ${room.host_key}` };
    return (await fetch(`${server.url}/api/v1/rooms/${room.code}`, { headers })).json();
  };
  const score = async () => (await readMatch()).score.map(({ wins }) => wins);
  const ada = await newPerson(PHONE);
  const frames = new Frames(page);
  let ben: Opponent;

  await test.step("the seats go to their links alone", async () => {
    await enter(page, room.host_url, "Ref");
    await expect(page.getByRole("list", { name: "Seats" })).toHaveText(/Reserved for Ada.*Reserved for Ben/);
    const stranger = await newOpponent(room.code, "Cy");
    stranger.send({ type: "sit" });
    expect((await stranger.next("error")).code).toBe("forbidden");
    await ada.goto(room.seats[0].url);
    ben = await newOpponent(room.code, "Any name", { seat_key: room.seats[1].key });
    await expect(ada.getByRole("list", { name: "Seats" })).toHaveText(/Ada.*You.*Ben/);
    await shot(page, "referee-lobby");
    await button(ada, "Stand up").click();
    await expect(ada.getByRole("list", { name: "Seats" })).toHaveText(/Reserved for Ada/);
    await shot(ada, "referee-stood-up");
    await ada.getByRole("button", { name: "Take a seat" }).click();
    await expect(ada.getByRole("list", { name: "Seats" })).toHaveText(/Ada.*You.*Ben/);
    ben.ready();
    await ready(ada);
  });

  await test.step("a pause stops everybody, and ends with a countdown", async () => {
    await expectPhase(page, "playing");
    await expect(ada.getByRole("group", { name: "Referee" })).toHaveCount(0);
    ben.act("left_wall", "hard", "right_wall", "hard", "hard");
    for (const text of ["good luck", "have fun"]) ben.send({ type: "chat", text });
    await page.keyboard.press("KeyT");
    await expect(page.getByText("good luck")).toBeInViewport();
    await shot(page, "referee");
    await button(page, "Pause").click();
    await expect(ada.getByRole("heading", { name: "Paused" })).toBeVisible();
    await shot(page, "referee-paused");
    await expectAccessible(page);

    await openSettings(page, "People");
    await shot(page, "settings-people");
    await button(page, "Manage Cy").click();
    await confirm(page, "Kick");
    await ben.next("room", ({ spectators }) => spectators === 1);
    await closeDialog(page);

    await Promise.all([
      ben.next("room", ({ phase }) => phase === "countdown"),
      button(page, "Resume").click(),
    ]);
    await ben.topOut();
    await expect.poll(score).toEqual([1, 0]);
  });

  await test.step("a voided round counts for nobody", async () => {
    await frames.until(() => frames.last.start.number === 2);
    await expectPhase(page, "playing");
    await button(page, "Void round").click();
    await button(page, "Cancel").click();
    expect(ben.last.result).toBeUndefined();
    const headings = await recordTexts(ada, "h1");
    await confirm(page, "Void round");
    await expect.poll(headings).toContain("Round voided");
    expect(await score()).toEqual([1, 0]);
  });

  await test.step("the score is set, and a deciding score is asked about", async () => {
    await button(page, "Set score").click();
    for (const name of ["Ada", "Ben"]) await button(page, `Give a win to ${name}`).click();
    await expect(dialog(page).getByRole("status")).toHaveText(["2", "1"]);
    await shot(page, "referee-score");
    await expectAccessible(page);
    await button(page, "Give a win to Ada").click();
    await expect(dialog(page)).toContainText("Ada wins the match");
    await button(page, "Cancel").click();
    expect(await score()).toEqual([2, 1]);
  });

  await test.step("the last round decides, and the referee can take it back", async () => {
    await ben.topOut();
    await expect(ada.getByRole("heading", { name: "You win", exact: true })).toBeVisible();
    await shot(page, "referee-result");
    const match = await readMatch();
    expect(match).toMatchObject({ over: true, winner: { name: "Ada", wins: 3 } });
    expect(match.rounds).toHaveLength(2);

    await confirm(page, "Void last round");
    await expect.poll(score).toEqual([2, 1]);
    expect(await readMatch()).toMatchObject({ over: false, winner: null });
    await button(page, "Set score").click();
    await confirm(page, "Give a win to Ada", "Award match");
    await expect.poll(readMatch).toMatchObject({ over: true, winner: { name: "Ada" } });
  });
});

test("the room pauses while a player is away", async ({ page, server, newPerson, newOpponent }) => {
  const room = await server.createRoom({
    reserved: RESERVED,
    settings: { ...WEIGHTLESS, pause_on_drop: true },
  });
  const referee = await newPerson(PHONE);
  await enter(referee, room.host_url, "Ref");
  await page.goto(room.seats[0].url);
  await expectPhase(page, "lobby");
  await newOpponent(room.code, "Ben", { seat_key: room.seats[1].key });
  await openHostTools(referee);
  await button(referee, "Start now").click();
  await expectPhase(referee, "playing");
  await shot(referee, "referee-phone");

  await page.goto("about:blank");
  await expect(referee.getByText("Waiting for Ada to reconnect")).toBeVisible();
  await page.goto(room.seats[0].url);
  await expectPhase(referee, "playing");
});
