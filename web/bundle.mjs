// node web/bundle.mjs page|view PACKAGES OUT
// Bundles the page, or the viewer of `unprefab view`, into OUT. PACKAGES is what scripts/web-packages filled.
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

// The page holds the converter; on its own it is for the tests and the benchmark.
const products = {
  page: { index: "page/index.html", app: "page/main.ts", converter: "core/index.ts", worker: "core/worker.ts" },
  view: { index: "view/index.html", app: "view/main.ts" },
};

const [product, packages, out] = process.argv.slice(2);
const modules = resolve(packages, "node_modules");
createRequire(`${modules}/`)("esbuild").buildSync({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: products[product],
  outdir: resolve(out),
  nodePaths: [modules],
  // The paths in tsconfig.json lead to type declarations, which are for tsc alone.
  tsconfigRaw: {},
  loader: { ".html": "copy" },
  bundle: true,
  // Emscripten writes it, and `make web` puts it beside the worker.
  external: ["./core.js"],
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
