// Builds each page into one self-contained HTML file in the Python package. With --check, only says what is stale.
//
// A page is a folder with index.html, main.ts and style.css. In index.html, <!-- head --> becomes the
// Content-Security-Policy and the styles, and <!-- script --> becomes the script.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

// Each page's name, and what it may connect to.
const PAGES = {
  check: "'none'",
  table: "'none'",
};

const web = import.meta.dirname;
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(entry) {
  const options = { absWorkingDir: web, bundle: true, write: false, charset: "utf8", preserveSymlinks: true };
  return "\n" + buildSync({ ...options, entryPoints: [entry], target: "es2022" }).outputFiles[0].text;
}

function page(name, connect) {
  const [script, style] = [bundle(`${name}/main.ts`), bundle(`${name}/style.css`)];
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)}`,
    `style-src ${hash(style)}`,
    "img-src data:",
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`;
  return readFileSync(join(web, name, "index.html"), "utf8")
    .replace("<!-- head -->", () => head)
    .replace("<!-- script -->", () => `<script>${script}</script>`);
}

for (const [name, connect] of Object.entries(PAGES)) {
  const [file, html] = [join(web, "../referee/pages/built", `${name}.html`), page(name, connect)];
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, html);
  } else if (!existsSync(file) || readFileSync(file, "utf8") !== html) {
    console.error(`referee/pages/built/${name}.html is stale: run "make web".`);
    process.exitCode = 1;
  }
}
