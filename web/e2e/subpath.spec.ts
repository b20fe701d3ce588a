import { expect, test } from "./support/fixtures";
import { PREFIX, proxyTo } from "./support/proxy";
import { expectPhase } from "./support/visit";

test("pages, sockets and invites work under a sub-path", async ({ page, server }) => {
  const proxy = await proxyTo(server.url);
  const root = `http://lan.test:${proxy.address().port}${PREFIX}`;
  await page.goto(root);
  await page.getByRole("button", { name: "Create a room" }).click();
  await page.getByRole("button", { name: "Create", exact: true }).click();
  await expectPhase(page, "lobby");
  expect(page.url().slice(0, -6)).toBe(`${root}r/`);

  await page.reload();
  await expect(page.getByLabel("Invite link")).toHaveValue(page.url());
  await page.getByRole("button", { name: "Leave" }).click();
  await expect(page).toHaveURL(root);
  proxy.close();
});
