/** A tag's language and script, so that "zh-CN" is as "zh-Hans", "pt" as "pt-BR", and "zh-TW" as neither. */
function writingOf(tag: string): string | undefined {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  } catch {
    return undefined; // a browser passes on whatever its system calls the language
  }
}

/** The tag among those offered for the first wanted language that has one. */
export function matchLanguage(wanted: readonly string[], offered: readonly string[]): string | undefined {
  const alike = (tag: string) => offered.find((other) => writingOf(other) === writingOf(tag));
  return wanted.map((tag) => (offered.includes(tag) ? tag : alike(tag))).find(Boolean);
}
