// The names of the subsets and Wang sets in the files that were read.
import { isObject } from "../../formats/json/is-object.js";
import { parseJson } from "../../formats/json/parse.js";
import { parseDocument } from "../../formats/tiled/open.js";
import { wangSetsOf } from "../../formats/tiled/wang-sets.js";
import { readXml } from "../../formats/xml.js";
import { TilewaveError } from "../../index.js";
import type { GivenFile } from "../recipe/recipe.js";
import type { GivenFiles } from "./given-files.js";

export interface Variants {
  readonly subsets: readonly string[];
  readonly wangSets: readonly string[];
}

/** Keys match in any letter case. */
const memberOf = (value: unknown, name: string): unknown =>
  isObject(value) ? Object.entries(value).find(([key]) => key.trim().toLowerCase() === name)?.[1] : undefined;

function subsetsIn(file: GivenFile): string[] {
  if (!/\.xml$/i.test(file.name))
    return Object.keys(memberOf(memberOf(parseJson(file).value, "model"), "subsets") ?? {});
  const groups = readXml(file).children("subsets");
  return groups.flatMap((group) => group.children("subset")).map((subset) => subset.string("name"));
}

function wangSetsIn(file: GivenFile, files: GivenFiles): string[] {
  const document = parseDocument(file, files, "tileset", "map");
  return (document.tilesets ?? [document]).flatMap(wangSetsOf).map(({ name = "" }) => name);
}

export function variantsOf(files: GivenFiles): Variants {
  /** A file of another kind has none, and the reader tells of one that is broken. */
  function collect(pattern: RegExp, namesIn: (file: GivenFile, files: GivenFiles) => string[]): string[] {
    const names = [...files.used.keys()].flatMap((file) => {
      try {
        return pattern.test(file.name) ? namesIn(file, files) : [];
      } catch (error) {
        if (error instanceof TilewaveError) return [];
        throw error;
      }
    });
    return [...new Set(names)];
  }
  return { subsets: collect(/\.(xml|jsonc?)$/i, subsetsIn), wangSets: collect(/\.(t[sm][xj]|xml|json)$/i, wangSetsIn) };
}
