import { atBothSizes, speak, test } from "./proof";
import { knock, press, shown, walkIn } from "./rooms";

test.use({ typed: ["Ada"] });

atBothSizes(() => {
  test("a room's door, and each way of being turned away", async ({
    page,
    context,
    proof,
    server,
    newOpponent,
  }) => {
    const room = await server.createRoom({ password: "sesame" });
    const host = await newOpponent(room.code, "Host", { host_key: room.host_key });
    const access = async (locked: boolean) => {
      host.send({ type: "access", locked, password: "" });
      await host.next("room", (state) => state.locked === locked && !state.has_password);
    };
    const remove = async (ban: boolean) => {
      const { players } = await host.next("room", (state) => state.players.length === 2);
      host.send({ type: "kick", member: players[1].id, ban });
    };
    const see = async (name: string, title: Parameters<typeof shown>[1], of = page) => {
      await shown(of, title);
      await proof(name, of);
    };

    await page.goto(room.url);
    await see("door", "room.joinRoomCode");
    await press(page, "common.join");
    await page.locator("[type=password]").fill("barley");
    await press(page, "common.join");
    await page.locator(".error").waitFor();
    await proof("door-password");

    await access(true);
    await knock(page, room.url);
    await see("failed-locked", "room.thisRoomIsLocked");
    await access(false);
    await walkIn(page, room.url);

    const second = await context.newPage();
    await speak(second);
    await second.goto(room.url);
    await see("door-second-tab", "room.thisRoomIsOpen", second);
    await press(second, "room.takeOverSeat");
    await see("failed-replaced", "room.youArePlayingInAnother");
    await remove(false);
    await see("failed-removed", "room.youWereRemoved", second);
    await second.close();

    await walkIn(page, room.url);
    await remove(true);
    await see("failed-banned", "room.youAreBanned");

    const other = await server.createRoom();
    await page.goto(`${other.url}#seat=wrong`);
    await see("failed-key", "room.thisLinkNoLonger");
    await page.goto(other.watch_url);
    await page.locator(".lobby").waitFor();
    await server.closeRoom(other.code);
    await see("failed-closed", "room.roomHasClosed");
    await page.reload();
    await see("failed-missing", "room.roomNotFound");

    // No test can cause these cheaply, so the socket stands in for the server.
    let error: object | undefined;
    await page.routeWebSocket(/\/ws\//, (socket) =>
      socket.onMessage(() => {
        if (!error) return;
        socket.send(JSON.stringify({ type: "error", message: "…", ...error }));
        socket.close({ code: 4500 });
      }),
    );
    await page.reload();
    await see("connecting", "room.ifThisTakesLong");
    for (const [code, title, reason] of [
      ["room_full", "room.thisRoomIsFull"],
      ["outdated_client", "room.rowfallHasBeenUpdated"],
      ["bad_message", "room.disconnected"],
      ["forbidden", "account.signedOut", "signed_out"],
    ] as const) {
      error = { code, reason };
      await page.reload();
      await see(`failed-${code}`, title);
    }
  });
});
