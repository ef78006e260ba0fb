// Which tiles block a new route: those with the tag `solid`, or those of a built-in example. Otherwise the user is asked.
import type { ExampleName } from "../../gallery/index.js";
import type { Model } from "../../index.js";
import type { Source } from "../recipe/recipe.js";

const OF_EXAMPLES: Partial<Record<ExampleName, RegExp>> = {
  village:
    /^(woods|pine|oak|water|waves|duck|lily|boat|fence|slate|roof|thatch|storey|wall|window|fountain|stall|windmill)/,
  hills: /^(ground|bed|pebbles|platform|crate|bridge|boulder)/,
  terrain: /^(water|forest|mountain)$/,
  kingdom: /^(woods|cottage|river|meander|pond|wall|tower|keep)$/,
  islands: /3a88c2|6cc5d9/,
  caves: /353354|575b80|5c3a3a|99623f|3a88c2|6cc5d9/,
  dungeon: /1f1b33|8d92ae/,
  town: /^#(?!f0dba4|7dbf5e|d4a86f)/,
  maze: /2f8056/,
};

export function knownSolids(source: Source, { tiles }: Model): string[] {
  const pattern = (source.kind === "example" && OF_EXAMPLES[source.name]) || /^solid$/;
  const solid = tiles.filter(({ name, tags = [] }) => [name, ...tags].some((word) => pattern.test(word)));
  return [...new Set(solid.map(({ name }) => name))];
}
