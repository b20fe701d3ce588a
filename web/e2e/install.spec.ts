import { chromium } from "@playwright/test";
import { installed } from "./others/browser";
import { expect, test } from "./support/fixtures";
import { PREFIX, proxyTo } from "./support/proxy";

const WHOLE_BROWSER = installed("chromium", "chromium-browser");

test("under a sub-path, any page names a manifest that starts at home, and icons of their sizes", async ({
  page,
  server,
}) => {
  const proxy = await proxyTo(server.url);
  const root = `http://127.0.0.1:${proxy.address().port}${PREFIX}`;
  await page.goto(`${root}r/${(await server.createRoom()).code}`);
  const devtools = await page.context().newCDPSession(page);
  const { url, errors, data, manifest } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: "Rowfall", startUrl: root, scope: root, display: "kStandalone" });
  expect((await page.request.get(url)).headers()["content-type"]).toBe("application/manifest+json");

  const sizeOf = (address: string) =>
    page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }, address);
  const { icons } = JSON.parse(data);
  expect(icons.map(({ purpose }) => purpose)).toContain("maskable");
  for (const { src, sizes } of icons) expect(await sizeOf(new URL(src, url).href)).toBe(sizes);
  expect(await sizeOf(await page.locator("link[rel=apple-touch-icon]").getAttribute("href"))).toBe("180x180");
  proxy.close();
});

test("Chromium finds it fit to install, under a sub-path too", async ({ server, launchOptions }) => {
  test.skip(
    !WHOLE_BROWSER,
    "the headless shell finds no fault with any page, so this takes the whole browser",
  );
  const proxy = await proxyTo(server.url);
  // Nothing can be installed from a private window, which is what other contexts are.
  const context = await chromium.launchPersistentContext("", {
    ...launchOptions,
    executablePath: WHOLE_BROWSER,
  });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const faultsOf = async (url: string) => {
    await page.goto(url);
    return (await devtools.send("Page.getInstallabilityErrors")).installabilityErrors;
  };
  expect(await faultsOf(`${server.url}/api/v1/rooms`)).not.toEqual([]);
  expect(await faultsOf(server.url)).toEqual([]);
  expect(await faultsOf(`http://127.0.0.1:${proxy.address().port}${PREFIX}`)).toEqual([]);
  await context.close();
  proxy.close();
});
