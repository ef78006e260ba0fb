// An ESLint rule that keeps the imports of src running one way.

import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));

/** What is at the top of src, the lowest first. Each may import those of earlier lines, and none of its own line. */
const LAYERS = [
  ["errors", "remember", "task"],
  ["arguments"],
  ["topology", "seed"],
  ["model", "route"],
  ["kernel"],
  ["goals"],
  ["search"],
  ["constraints"],
  ["solver"],
  ["world"],
  ["index"],
  ["formats", "gallery", "workers"],
  ["node", "playground"],
  ["cli"],
];
const MAY_USE_NODE = ["node", "cli"];

/** Undefined outside src. */
const partOf = (path) => relative(SOURCE, path).split(sep)[0].split(".")[0] || undefined;
const rankOf = (part) => LAYERS.findIndex((layer) => layer.includes(part));

function faultOf(file, specifier) {
  const from = partOf(file);
  if (rankOf(from) < 0) return `src/${from} needs a place among the layers of scripts/lint-layers.js`;
  if (specifier.startsWith("node:") && !MAY_USE_NODE.includes(from)) return `${from} must also run in browsers`;
  const to = specifier.startsWith(".") ? partOf(resolve(dirname(file), specifier)) : undefined;
  if (to && to !== from && rankOf(to) >= rankOf(from)) return `${from} may not import ${to}, which is not below it`;
}

export const layers = {
  create(context) {
    function check({ source }) {
      const message = typeof source?.value === "string" && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    }
    return { "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration": check };
  },
};
