// What a browser needs to install the client on a home screen.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const GROUND = "#0b0e14";

/** The one without a purpose is Apple's, which the page names instead of the manifest. */
export const ICONS = [
  { name: "icon-192", size: 192, purpose: "any" },
  { name: "icon-512", size: 512, purpose: "any" },
  { name: "maskable-512", size: 512, purpose: "maskable" },
  { name: "apple-touch", size: 180 },
];

/** The manifest and the icons as assets, each named with a hash of its contents. */
export function installFiles(hashOf) {
  const icons = ICONS.map((icon) => {
    const contents = readFileSync(join(import.meta.dirname, `${icon.name}.png`));
    return { ...icon, file: `${icon.name}-${hashOf(contents)}.png`, contents };
  });
  const contents = JSON.stringify({
    name: "Rowfall",
    short_name: "Rowfall",
    // These are relative to the assets folder, and so hold under any sub-path. The start is also the app's identity.
    start_url: "../",
    scope: "../",
    display: "standalone",
    background_color: GROUND,
    theme_color: GROUND,
    categories: ["games"],
    icons: icons
      .filter(({ purpose }) => purpose)
      .map(({ file, size, purpose }) => ({
        src: file,
        sizes: `${size}x${size}`,
        type: "image/png",
        purpose,
      })),
  });
  return [...icons, { file: `manifest-${hashOf(contents)}.webmanifest`, contents }];
}
