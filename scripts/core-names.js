// Which names of the main entry must stay, and which may be shortened.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

/** The folders of src that the main entry does not import. */
const OUTER = /^(cli|formats|gallery|node|playground|workers)\b/;

/** Every node of a file's syntax tree. */
function nodesOf(path) {
  const nodes = [ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest)];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}

export const exportedNames = () =>
  ["src/index.ts", "src/constraints/kinds.ts"]
    .flatMap(nodesOf)
    .filter(ts.isExportSpecifier)
    .map(({ name }) => name.text);

const isPrivate = ({ modifiers }) => modifiers?.some(({ kind }) => kind === ts.SyntaxKind.PrivateKeyword);

const isMember = (node) =>
  ts.isClassElement(node) ||
  ts.isTypeElement(node) ||
  ts.isObjectLiteralElement(node) ||
  (ts.isParameter(node) && node.modifiers !== undefined);

/**
 * Matches the names that only private members have. One that is also a key of any type or object, or a string, may be
 * seen from outside the bundle. Terser itself spares the names of built-in properties.
 */
export function privateNames() {
  const paths = readdirSync("src", { recursive: true }).filter((path) => path.endsWith(".ts") && !OUTER.test(path));
  const nodes = paths.flatMap((path) => nodesOf(join("src", path)));
  const members = nodes.filter((node) => isMember(node) && node.name);
  const open = new Set([
    ...members.filter((member) => !isPrivate(member)).map(({ name }) => name.text),
    ...nodes.filter(ts.isStringLiteralLike).map(({ text }) => text),
  ]);
  const names = members.map(({ name }) => name.text).filter((name) => name && !open.has(name));
  return new RegExp(`^(${names.join("|")})$`);
}

/** The commonest in the code come first. Terser would count the letters itself, but is misled by the kernel's text. */
const LETTERS = "etnrisoahlcdufpgmywbxvkzjqASMEIOCTNRPLDFUBWGHKVXYZJQ_$";

/** The short name with this number. */
export const shortName = (number) =>
  LETTERS[number % LETTERS.length] +
  (number < LETTERS.length ? "" : shortName(Math.floor(number / LETTERS.length) - 1));
