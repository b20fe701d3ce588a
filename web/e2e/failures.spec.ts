import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { expectAccessible, shot } from "./support/inspect";
import { expectPhase } from "./support/visit";
import { recordTexts } from "./support/words";

async function expectNotice(page: Page, title: string) {
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
  await expect(page).toHaveTitle(`${title} · Rowfall`);
  await expect(page.getByRole("link", { name: "Go to the home page" })).toBeVisible();
}

async function knock(page: Page, url: string) {
  await page.goto(url);
  await page.getByRole("button", { name: "Join", exact: true }).click();
}

test("an unknown code or watch key leads back home", async ({ page }) => {
  await knock(page, "/r/ZZZZZZ");
  await expectNotice(page, "Room not found");
  await shot(page, "not-found");
  await expectAccessible(page);
  await page.goto("/w/unknown");
  await expectNotice(page, "Room not found");
  await page.getByRole("link").click();
  await expect(page.getByRole("button", { name: "Play a bot" })).toBeVisible();
});

test("being locked out, removed and banned each say so", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom();
  const host = await newOpponent(room.code, "Host", { host_key: room.host_key });
  const setLocked = async (locked: boolean) => {
    host.send({ type: "access", locked });
    await host.next("room", (state) => state.locked === locked);
  };
  const kick = async (ban: boolean) => {
    await expectPhase(page, "lobby");
    const { players } = await host.next("room", (state) => state.players.length === 2);
    host.send({ type: "kick", member: players[1].id, ban });
  };

  await setLocked(true);
  await knock(page, room.url);
  await expectNotice(page, "This room is locked");
  await setLocked(false);

  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await kick(false);
  await expectNotice(page, "You were removed");

  await page.getByRole("button", { name: "Join again" }).click();
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await kick(true);
  await expectNotice(page, "You are banned");
  await page.reload();
  await expectNotice(page, "You are banned");
  await expect(page.getByText("The host has banned you from this room.")).toBeVisible();

  await server.ban("127.0.0.1");
  await page.reload();
  await expect(page.getByText("The operator has banned you from this server.")).toBeVisible();
});

test("a link with a wrong key can be used without it", async ({ page, server }) => {
  const room = await server.createRoom();
  await page.goto(`${room.url}#seat=wrong`);
  await expectNotice(page, "This link no longer works");
  await page.getByRole("button", { name: "Join without it" }).click();
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await expectPhase(page, "lobby");
});

test("a page from before an upgrade is asked to reload", async ({ page, server }) => {
  const room = await server.createRoom();
  let outdated = true;
  await page.routeWebSocket(/\/ws\//, (socket) => {
    const upstream = socket.connectToServer();
    socket.onMessage((message) =>
      upstream.send(
        outdated ? String(message).replace(/"rules_version":\d+/, '"rules_version":-1') : message,
      ),
    );
  });
  await knock(page, room.url);
  await expectNotice(page, "Rowfall has been updated");
  outdated = false;
  await page.getByRole("button", { name: "Reload" }).click();
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await expectPhase(page, "lobby");
});

// It takes ten thousand members or a fault in the server to cause these, so the socket stands in for it.
for (const [code, title] of [
  ["room_full", "This room is full"],
  ["room_closed", "The room has closed"],
]) {
  test(`${code} has a screen`, async ({ page }) => {
    await page.routeWebSocket(/\/ws\//, (socket) =>
      socket.onMessage(() => {
        socket.send(JSON.stringify({ type: "error", code, message: "No." }));
        socket.close({ code: 4500 });
      }),
    );
    await knock(page, "/r/ZZZZZZ");
    await expectNotice(page, title);
  });
}

test("a connection that gets no answer can be cancelled", async ({ page }) => {
  await page.routeWebSocket(/\/ws\//, () => {});
  await knock(page, "/r/ZZZZZZ");
  await expect(page.getByRole("heading", { name: "Connecting…" })).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "Play a bot" })).toBeVisible();
});

test("the home page says when the server cannot be reached", async ({ page }) => {
  await page.route("**/api/**", (route) => route.abort());
  await page.goto("/");
  await expect(page.getByRole("region", { name: "Public rooms" })).toContainText("cannot be reached");
  const toasts = await recordTexts(page, "[role=status]");
  await page.getByRole("button", { name: "Play a bot" }).click();
  await expect.poll(toasts).toContainEqual(expect.stringContaining("cannot be reached"));
});
