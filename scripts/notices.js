// Writes the licences of the packages that may be bundled into dist: those that src imports, and their dependencies.
// The playground bundles also those that the library only depends on.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const read = (...path) => readFileSync(join(...path), "utf8");
const manifestOf = (name) => JSON.parse(read("node_modules", name, "package.json"));

const { dependencies, devDependencies, peerDependencies } = JSON.parse(read("package.json"));
const source = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => read("src", path))
  .join("");
const imported = Array.from(source.matchAll(/(?:from |import\(?) ?"#?((?:@[\w.-]+\/)?[\w.-]+)/g), ([, name]) => name);

const bundled = new Set(
  imported.filter((name) => name in { ...dependencies, ...devDependencies } && !(name in peerDependencies)),
);
// Only the command imports these, and from their own packages.
for (const name of ["cli-progress", "commander"]) bundled.delete(name);
// Only its build of libwebp is bundled, whose licence it does not ship.
bundled.delete("@cwasm/webp");
for (const name of bundled) for (const other in manifestOf(name).dependencies) bundled.add(other);
// Parts of its standard library are compiled into the kernel.
bundled.add("assemblyscript");

/** Packages that ship no licence text, and one from the same repository that does. */
const LICENSED_WITH = { "@assemblyscript/loader": "assemblyscript", "@zarrita/storage": "zarrita" };

/** Each text is given once, under the first package that has it. */
const firstWith = new Map();

function noticeOf(name) {
  const { version, license } = manifestOf(name);
  const heading = `${"=".repeat(80)}\n${name} ${version} (${license})\n\n`;
  if (name in LICENSED_WITH) return `${heading}See ${LICENSED_WITH[name]}.\n`;
  const files = readdirSync(join("node_modules", name)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  const text = files.map((file) => `${read("node_modules", name, file).trim()}\n`).join("\n");
  if (firstWith.has(text)) return `${heading}See ${firstWith.get(text)}.\n`;
  firstWith.set(text, name);
  return heading + text;
}

/** Code within those packages that has a licence of its own. Each file begins with its heading. */
const within = readdirSync("scripts/licenses").map((file) => `${"=".repeat(80)}\n${read("scripts/licenses", file)}`);

const INTRO = "The files in this folder include code from these packages, with unused parts removed.\n";
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", [INTRO, ...[...bundled].sort().map(noticeOf), ...within].join("\n"));
