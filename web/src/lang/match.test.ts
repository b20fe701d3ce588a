import { expect, test } from "vitest";
import { matchLanguage } from "./match";

const OFFERED = ["de", "en", "es", "fr", "ja", "ko", "pt-BR", "zh-Hans"];

test.each([
  [["ja-JP", "en"], "ja"],
  [["zh"], "zh-Hans"],
  [["zh-CN"], "zh-Hans"],
  [["pt-PT"], "pt-BR"],
  [["es-419"], "es"],
  [["zh-TW", "ko"], "ko"],
  [["auto", "en_US@posix", "de-AT"], "de"],
  [["nl"], undefined],
])("somebody who reads %j gets %s", (wanted, tag) => {
  expect(matchLanguage(wanted, OFFERED)).toBe(tag);
});
