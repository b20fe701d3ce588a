// Builds src/ into dist/, which is committed and embedded in the server.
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

mkdirSync(assets, { recursive: true });
const names = outputFiles.map((file) => basename(file.path));
for (const file of outputFiles) writeFileSync(file.path, file.contents);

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
    .replace("%JS%", entry(".js"))
    .replace("%CSS%", entry(".css")),
);

for (const name of readdirSync(assets)) {
  if (!names.includes(name)) rmSync(join(assets, name));
}
