import puppeteer from "puppeteer-core";
import { type Browser, callOn, installed, WINDOW } from "./browser";

const executablePath = installed("firefox-esr", "firefox");

async function launch(): Promise<Browser> {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: WINDOW });
  const page = await browser.newPage();
  return {
    open: async (url) => void (await page.goto(url)),
    reload: async () => void (await page.reload()),
    on: (selector, run, arg) => page.evaluate(callOn(selector, run, arg)),
    click: (x, y) => page.mouse.click(x, y),
    type: (text) => page.keyboard.type(text),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

export const firefox = executablePath && launch;
