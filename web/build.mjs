// Builds src/ into dist/, which is committed and embedded in the server.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const root = import.meta.dirname;
const dist = process.argv[2] ?? join(root, "dist");
const assets = join(dist, "assets");

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: { app: "src/main.tsx" },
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
});

// The licences of the bundled packages ask to be passed on with them. Assets are cached for good, hence the hash.
const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
);
const licences = [...new Set(bundled)]
  .sort()
  .map((name) => `== ${name} ==\n\n${readFileSync(join(root, "node_modules", name, "LICENSE"), "utf8")}`)
  .join("\n\n");
const licencesName = `licences-${createHash("sha256").update(licences).digest("hex").slice(0, 8)}.txt`;
outputFiles.push({ path: join(assets, licencesName), contents: licences });

// The app's style sheet holds every chunk's, so theirs are never fetched.
const files = outputFiles.filter(({ path }) => !path.endsWith(".css") || basename(path).startsWith("app-"));
const names = files.map((file) => basename(file.path));
mkdirSync(assets, { recursive: true });
for (const file of files) writeFileSync(file.path, file.contents);

const entry = (extension) => `assets/${names.find((n) => n.startsWith("app-") && n.endsWith(extension))}`;
/** The chunks that a script needs before it can run. Naming them in the page saves a round trip. */
const chunksOf = (path) =>
  metafile.outputs[path].imports
    .filter(({ kind }) => kind === "import-statement")
    .flatMap((chunk) => [chunk.path, ...chunksOf(chunk.path)]);
const script = Object.keys(metafile.outputs).find((path) => path.endsWith(entry(".js")));
const preloads = [...new Set(chunksOf(script))].map(
  (path) => `<link rel="modulepreload" href="assets/${basename(path)}">`,
);

const page = readFileSync(join(root, "src/index.html"), "utf8");
writeFileSync(
  join(dist, "index.html"),
  page
    .replace("<!-- preloads -->", preloads.join("\n    "))
    .replace("%LICENCES%", `assets/${licencesName}`)
    .replace("%JS%", entry(".js"))
    .replace("%CSS%", entry(".css")),
);

for (const name of readdirSync(assets)) {
  if (!names.includes(name)) rmSync(join(assets, name));
}
