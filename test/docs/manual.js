import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { PROJECT } from "../examples/scratch.js";

const FENCE = /^ *```(\w*).*\n([^]*?)^ *```/gm;

/** A page's code blocks, and its text without them. */
export function readPage(path) {
  const text = readFileSync(join(PROJECT, path), "utf8").replaceAll("\r\n", "\n");
  const blocks = Array.from(text.matchAll(FENCE), ({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split("\n").length,
  }));
  return { path, blocks, prose: text.replace(FENCE, "") };
}

export const PAGES = [".", "docs", "docs/guides", "docs/reference", "examples"].flatMap((folder) =>
  readdirSync(join(PROJECT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => readPage(posix.join(folder, name))),
);
