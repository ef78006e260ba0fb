// Work that should never hold up the map: thumbnails and diagnostics.
import { expose } from "comlink";
import { examples, type ExampleName } from "../../gallery/index.js";
import { analyze, solve, toImage, type Model, type RgbaImage, type TileMap } from "../../index.js";
import { pictureOf } from "../look.js";

const THUMBNAILS = { tiled: { side: 5, tries: 30 }, overlapping: { side: 30, tries: 4 } };

/** So small a map may be all sea or sky, so a thumbnail is the one of several that has the least of this. */
function sameness({ cells, tiles }: TileMap): number {
  const counts = new Int32Array(tiles.length);
  for (const tile of cells) counts[tile]++;
  return counts.reduce((sum, count) => sum + count * count, 0);
}

const api = {
  thumbnail(name: ExampleName): RgbaImage | undefined {
    const example = examples[name];
    if (example.kind === "learned") return pictureOf(example.sample);
    const { side, tries } = THUMBNAILS[example.kind];
    const model = example.model();
    const maps = Array.from({ length: tries }, (_, seed) => solve(model, { width: side, height: side, seed })).flatMap(
      (result) => ("map" in result ? [result.map] : []),
    );
    const [best] = maps.sort((a, b) => sameness(a) - sameness(b));
    return best && toImage(best);
  },
  analyze: (model: Model) => analyze(model),
};

export type StudyApi = typeof api;
expose(api);
