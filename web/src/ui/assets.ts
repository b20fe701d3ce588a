import { loadLaterWords } from "../lang/load";

let sheet: Promise<unknown> | undefined;

function fetchSheet() {
  const link = document.createElement("link");
  link.rel = "stylesheet";
  link.href = document.querySelector<HTMLMetaElement>("[name=later-styles]")?.content ?? "";
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      sheet = undefined;
      link.remove();
      reject(new Error("The style sheet could not be loaded."));
    };
  });
}

/** Waits for code that is left out of the first load, and for the style sheet and words that all such code shares. */
export async function withAssets<Code>(code: Promise<Code>): Promise<Code> {
  sheet ??= fetchSheet();
  return (await Promise.all([code, sheet, loadLaterWords()]))[0];
}
