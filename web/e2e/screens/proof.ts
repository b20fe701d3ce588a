// Holds a screen to its proof: in the pseudo-language, on a small phone and a laptop, nothing is untranslated, cut off
// or overlapping, and axe passes. ROWFALL_LOCALE runs the same in a real language, for a look at ROWFALL_SHOTS.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Key } from "../../src/lang/areas";
import { pinPings } from "../support/devices";
import { test as base, expect } from "../support/fixtures";
import { accessibilityFaults, settle, shot } from "../support/inspect";
import { disguise, speakPseudo, untranslated, watchCanvas } from "../support/languages";
import { misfits } from "./misfits";

const LOCALE = process.env.ROWFALL_LOCALE;

export const SIZES = {
  phone: { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
  laptop: { viewport: { width: 1280, height: 800 } },
};

/** What a page shows for a key. Each placeholder matches anything. */
export function word(key: Key): RegExp {
  const [, area, name] = /^(\w+)\.(.*)/.exec(key);
  const texts = JSON.parse(
    readFileSync(new URL(`../../src/lang/${LOCALE ?? "en"}/${area}.json`, import.meta.url), "utf8"),
  );
  const parts = texts[name]
    .replace(/<\/?\w+>/g, "")
    .split(/\{.*\}/s)
    .map((part) => (LOCALE ? part : disguise(part)));
  const escaped = parts.map((part) => part.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\s/g, "\\s"));
  return RegExp(`^\\s*${escaped.join(".*")}\\s*$`, "s");
}

/** Makes a page speak the language of the run. Call it before the page loads. */
export const speak = (page: Page) => (LOCALE ? watchCanvas(page) : speakPseudo(page));

interface Fixtures {
  size: keyof typeof SIZES;
  /** What people in the test have typed, and which is therefore not translated. */
  typed: string[];
  /** Checks what a page shows now. Its faults fail the test at its end, so that one run lists them all. */
  proof(name: string, of?: Page): Promise<void>;
}

export const test = base.extend<Fixtures>({
  size: ["laptop", { option: true }],
  typed: [[], { option: true }],
  locale: LOCALE ?? "en",
  page: async ({ page }, use) => {
    await speak(page);
    await pinPings(page);
    await use(page);
  },
  proof: async ({ page, size, typed }, use) => {
    const faults: string[] = [];
    await use(async (name, of = page) => {
      await settle(of);
      const found = [
        ...(await of.evaluate(misfits)),
        ...(LOCALE ? [] : await untranslated(of, typed)).map((text) => `untranslated: ${text}`),
        ...(await accessibilityFaults(of)),
      ];
      await shot(of, `${name}-${size}`);
      faults.push(...found.map((fault) => `${name}: ${fault}`));
    });
    expect(faults).toEqual([]);
  },
});

/** Declares the same tests once for each size. */
export function atBothSizes(declare: (size: keyof typeof SIZES) => void) {
  for (const [size, options] of Object.entries(SIZES)) {
    test.describe(size, () => {
      test.use({ size, ...options });
      declare(size);
    });
  }
}
