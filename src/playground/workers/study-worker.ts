// Work that should never hold up the map: thumbnails and diagnostics.
import { examples, type ExampleName } from "../../gallery/index.js";
import { analyze, solve, toImage, type Model, type RgbaImage } from "../../index.js";
import { expose } from "./rpc.js";

const api = {
  thumbnail(name: ExampleName): RgbaImage | undefined {
    const side = examples[name].kind === "tiled" ? 5 : 30;
    const result = solve(examples[name].model(), { width: side, height: side, seed: 2 });
    return "map" in result ? toImage(result.map) : undefined;
  },
  analyze: (model: Model) => analyze(model),
};

export type StudyApi = typeof api;
expose(api);
