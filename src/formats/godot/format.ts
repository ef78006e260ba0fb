import type { Format } from "../format.js";
import type { NamedSample } from "../layered/combine.js";
import { extensionOf, type SourceFile } from "../source.js";
import { readGodotDraft } from "./draft.js";
import { joinGodotSamples } from "./merge.js";
import { godotPainter, gridMapPainter, needsGodotPainter } from "./painter.js";
import { readGodotScene } from "./read.js";
import { GODOT_CELLS } from "./sniff.js";
import { readGodotTerrains } from "./terrains.js";
import { checkSceneSize, writeGodotScene } from "./write.js";

/** A file without cells has nothing to learn from, but it may have terrains. */
const isTileSet = ({ name, bytes }: SourceFile): boolean =>
  extensionOf(name) === "tres" || !GODOT_CELLS.test(new TextDecoder().decode(bytes));

/** The header is enough, since the rest of a file that is being replaced may be anything. */
const uidOf = (scene?: Uint8Array): string | undefined =>
  /^\s*\[gd_scene [^\]]*\buid="(uid:\/\/\w+)"/.exec(new TextDecoder().decode(scene?.subarray(0, 1024)))?.[1];

export const format: Format = {
  title: "a Godot scene",
  mapKeys: ["layers", "empty", "images"],
  readMaps: async (file, files, options) => [await readGodotScene(file, files, options)],
  joinSamples: joinGodotSamples,
  tileSet: {
    title: "a terrain set",
    keys: ["wangSet", "layers", "images"],
    takesSamples: true,
    isIn: (inputs, { model, wangSet }) => inputs.some(isTileSet) || model === "tiled" || wangSet !== undefined,
    async read(inputs, files, options) {
      const holder = inputs.find(isTileSet) ?? inputs[0];
      const samples: NamedSample[] = [];
      for (const file of inputs.filter((input) => input !== holder))
        samples.push({ name: file.name, map: await readGodotScene(file, files, options) });
      return readGodotTerrains(holder, files, options, samples);
    },
  },
  draft: { keys: ["layers"], read: readGodotDraft },
  write: async (_, map, files, { name, scale, readReplaced }) =>
    writeGodotScene(map, files, { name, scale, uid: uidOf(await readReplaced?.()) }),
  checkSize: (extension, map) => extension === "tscn" && checkSceneSize(map),
  art: "referred",
  paint(map, files, options) {
    const { view = "top", scale } = options;
    if (map.topology === "cube") return options.view ? undefined : gridMapPainter(map, options);
    return view === "top" && needsGodotPainter(map) ? godotPainter(map, files, { scale }) : undefined;
  },
};
