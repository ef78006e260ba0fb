import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { PROJECT } from "../examples/scratch.js";
import { PAGES, readPage } from "./manual.js";

/** Inline links and images, link definitions, and HTML attributes. */
const LINK = /\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: +(\S+)|\b(?:src|href)="([^"]+)"/gm;

/** The anchors that GitHub gives to headings. A repeated one gets a number. */
function anchorsOf({ prose }) {
  const slugs = Array.from(prose.matchAll(/^#+ +(.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function resolves(link, from) {
  const [file, anchor] = link.split("#").map(decodeURIComponent);
  const path = file ? posix.join(posix.dirname(from), file) : from;
  if (!existsSync(join(PROJECT, path))) return false;
  return !anchor || !path.endsWith(".md") || anchorsOf(readPage(path)).includes(anchor);
}

test.each(PAGES)("the relative links of $path resolve", ({ path, prose }) => {
  const links = Array.from(prose.replace(/`[^`\n]*`/g, "code").matchAll(LINK), (match) => match.slice(1).find(Boolean));
  expect(links.filter((link) => !/^[a-z]+:/.test(link) && !resolves(link, path))).toEqual([]);
});
