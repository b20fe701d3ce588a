// Builds src/ into dist/, which is committed and embedded in the server.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, extname, join, relative, sep } from "node:path";
import { build } from "esbuild";
import { installFiles } from "./install/manifest.mjs";
import { readCatalogue } from "./words/catalogue.mjs";
import { numberKeys } from "./words/keys.mjs";
import { packWords } from "./words/packs.mjs";

const root = import.meta.dirname;
const dist = process.argv[2] ?? join(root, "dist");
const assets = join(dist, "assets");

const MAIN = "./src/main.tsx";
const ROOM = "./src/screens/room/deferred.ts";

const bundle = (name, setup, options) =>
  build({
    absWorkingDir: root,
    entryPoints: { [name]: MAIN },
    entryNames: "[name]-[hash]",
    outdir: assets,
    bundle: true,
    splitting: true,
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    loader: { ".woff2": "file" },
    minify: true,
    write: false,
    metafile: true,
    plugins: [{ name, setup }],
    ...options,
  });

const inputsOf = ({ metafile }) => Object.keys(metafile.inputs).map((path) => join(root, path));
const hashOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 8);

const leaveOutChunks = (pass) =>
  pass.onResolve({ filter: /^\./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : null));
const leaveOutStyles = (pass, paths) =>
  pass.onLoad({ filter: /\.css$/ }, ({ path }) =>
    paths.includes(path) ? { contents: "", loader: "css" } : null,
  );

// An entry's style sheet holds that of every chunk it can load, so the first load's is built without those.
const first = await bundle("first", leaveOutChunks);
// So is the room's, which has to precede those of the screens that build on it.
const room = await bundle(
  "room",
  (pass) => {
    leaveOutChunks(pass);
    leaveOutStyles(pass, inputsOf(first));
  },
  { entryPoints: { room: ROOM } },
);

const isSource = (path) => path.startsWith(join(root, "src")) && /\.tsx?$/.test(path);
const allInputs = inputsOf(await bundle("all", () => {}));
const words = packWords(readCatalogue(), inputsOf(first).filter(isSource), allInputs.filter(isSource));

function splitAndNumber(pass) {
  pass.onLoad({ filter: /\.tsx?$/, namespace: "file" }, ({ path }) => ({
    contents: numberKeys(readFileSync(path, "utf8"), words.numbers),
    loader: extname(path).slice(1),
  }));
  leaveOutStyles(pass, [...inputsOf(first), ...inputsOf(room)]);
  // Code is split by the set of chunks that use it. With each of them using all of the first load, that stays
  // one file, which compresses best, however many chunks there are. So does the room, which comes next.
  pass.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
    kind === "dynamic-import"
      ? { namespace: "chunk", path: relative(root, join(resolveDir, path)).replaceAll(sep, "/") }
      : null,
  );
  pass.onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({
    contents: `import "${MAIN}"; import "${ROOM}"; export * from "./${path}";`,
    resolveDir: root,
  }));
}
const WORDS = JSON.stringify({ hash: words.hash, names: words.names });
const { outputFiles, metafile } = await bundle("app", splitAndNumber, { define: { WORDS } });
outputFiles.push(...words.files.map(({ name, text }) => ({ path: join(assets, name), contents: text })));
outputFiles.push(...first.outputFiles.filter(({ path }) => !path.endsWith(".js")));

const sheetOf = (name, files) =>
  files.find(({ path }) => RegExp(`^${name}-.*css$`).test(basename(path))).text;
const laterStyles = sheetOf("room", room.outputFiles) + sheetOf("app", outputFiles);
outputFiles.push({ path: join(assets, `later-${hashOf(laterStyles)}.css`), contents: laterStyles });

// The licences of the bundled packages ask to be passed on with them. Assets are cached for good, hence the hash.
const bundled = Object.keys({ ...first.metafile.inputs, ...metafile.inputs }).flatMap(
  (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
);
const licences = [...new Set(bundled)]
  .sort()
  .map((name) => `== ${name} ==\n\n${readFileSync(join(root, "node_modules", name, "LICENSE"), "utf8")}`)
  .join("\n\n");
const licencesName = `licences-${hashOf(licences)}.txt`;
outputFiles.push({ path: join(assets, licencesName), contents: licences });
outputFiles.push(
  ...installFiles(hashOf).map(({ file, contents }) => ({ path: join(assets, file), contents })),
);

// The later style sheet is that of all chunks together, so theirs are never fetched.
const files = outputFiles.filter(
  ({ path }) => !path.endsWith(".css") || /^(first|later)-/.test(basename(path)),
);
const names = files.map((file) => basename(file.path));
mkdirSync(assets, { recursive: true });
for (const file of files) writeFileSync(file.path, file.contents);

const entry = (name, extension) =>
  `assets/${names.find((n) => n.startsWith(`${name}-`) && n.endsWith(extension))}`;
/** The chunks that a script needs before it can run. Naming them in the page saves a round trip. */
const chunksOf = (path) =>
  metafile.outputs[path].imports
    .filter(({ kind }) => kind === "import-statement")
    .flatMap((chunk) => [chunk.path, ...chunksOf(chunk.path)]);
const script = Object.keys(metafile.outputs).find((path) => path.endsWith(entry("app", ".js")));
const preloads = [...new Set(chunksOf(script))].map(
  (path) => `<link rel="modulepreload" href="assets/${basename(path)}">`,
);

const page = readFileSync(join(root, "src/index.html"), "utf8");
writeFileSync(
  join(dist, "index.html"),
  page
    .replace("<!-- preloads -->", preloads.join("\n    "))
    .replace("%LICENCES%", `assets/${licencesName}`)
    .replace("%MANIFEST%", entry("manifest", ".webmanifest"))
    .replace("%TOUCH_ICON%", entry("apple-touch", ".png"))
    .replace("%JS%", entry("app", ".js"))
    .replace("%CSS%", entry("first", ".css"))
    .replace("%LATER_CSS%", entry("later", ".css")),
);

for (const name of readdirSync(assets)) {
  if (!names.includes(name)) rmSync(join(assets, name));
}
