// Builds each file in pages/ into an HTML page under .cache/widgets, installing the locked
// packages first. Does nothing when the pages are up to date.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

process.chdir(import.meta.dirname);
const out = "../../.cache/widgets";
const pages = fs.readdirSync("pages").map((name) => `pages/${name}`);

/**
 * Runs make unless the stamp file says that it already ran on the same inputs.
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => unknown} make
 */
async function whenChanged(stamp, inputs, make) {
  const hash = createHash("sha256");
  for (const input of inputs) hash.update(input).update(fs.readFileSync(input));
  const digest = hash.digest("hex");
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === digest) return;
  await make();
  fs.writeFileSync(stamp, digest);
}

/** @param {string} name */
function shell(name) {
  const styles = fs.existsSync(`${out}/${name}.css`) ? `<link rel="stylesheet" href="${name}.css">` : "";
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${name}</title>${styles}
<div id="app"></div><script src="${name}.js"></script></html>\n`;
}

await whenChanged(`${out}/stamp`, ["build.js", "app.jsx", "dayjs-locales.js", "jquery-global.js", "explorer.jsx", "explorer-app.js", "orders.js", "package-lock.json", ...pages], async () => {
  await whenChanged("node_modules/.stamp", ["package-lock.json"], () => execSync("npm ci", { stdio: "inherit" }));
  const { build } = await import("esbuild");
  fs.rmSync(out, { recursive: true, force: true });
  await build({
    entryPoints: pages,
    outdir: out,
    bundle: true,
    minify: true,
    jsx: "automatic",
    loader: { ".ttf": "dataurl", ".png": "dataurl" },
    alias: { vue: "vue/dist/vue.esm-browser.prod.js" }, // the build that compiles templates
    logLevel: "warning",
  });
  for (const page of pages) {
    const { name } = path.parse(page);
    fs.writeFileSync(`${out}/${name}.html`, shell(name));
  }
});
