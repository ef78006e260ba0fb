import { deflateSync, gzipSync } from "node:zlib";
import { readTiledDraft, readTiledMap, readWangSet, tiledPainter, writeTmj, writeTmx } from "tilewave/formats";
import { expect, test } from "vitest";
import { ART, bytesOf, file, FURNISHED, memory, mutate, random, TILESET, tmx } from "./tiled-fixtures.js";

const RUNS = Number(process.env.TILEWAVE_MUTATIONS ?? 400);
const files = memory(ART);
const model = await readWangSet(file("in.tmx", FURNISHED), files);
const complete = (draft) => draft.complete({ ...draft.map, tiles: model.tiles, cells: draft.map.cells.map(() => 0) });

const zlib = deflateSync(Uint32Array.of(1, 2, 3, 4)).toString("base64");
const IDS = Uint32Array.from({ length: 64 }, (_, at) => 1 + ((at * at) % 7));
/** `IDS` in one compressed block. */
const zstd = "KLUv/WQAANUAAGgBAAAAAgAAAAUAAAADBADhnwQ3DV4scOa+XtrUnA==";
const packed = (compression, side, data) =>
  `<layer name="${compression}"><data encoding="base64" compression="${compression}"><chunk x="-2" y="1" width="${side}" height="${side}">${data}</chunk></data></layer>`;

const SEEDS = {
  TMX: FURNISHED,
  TMJ: bytesOf(writeTmj(complete(await readTiledDraft(file("in.tmx", FURNISHED), files, model)))),
  "compressed hexagons": tmx(2, 2, TILESET + packed("zlib", 2, zlib) + packed("zstd", 8, zstd), {
    infinite: 1,
    orientation: "hexagonal",
    staggeraxis: "x",
    hexsidelength: 2,
  }),
};

const USES = [
  async (source) => {
    const map = await readTiledMap(source, files);
    JSON.parse(bytesOf(writeTmj(map)));
    (await tiledPainter(map, files)).rows(0, 2);
  },
  async (source) => bytesOf(writeTmx(complete(await readTiledDraft(source, files, model)))),
  (source) => readWangSet(source, files),
];

test.each(Object.keys(SEEDS))("damaged %s ends in a result or a typed error", async (kind) => {
  const next = random(kind.length + kind.charCodeAt(2));
  const bytes = Buffer.from(SEEDS[kind]);
  await USES[0]({ name: "in", bytes });
  let results = 0;
  for (let run = 0; run < RUNS; run++) {
    const source = { name: "in", bytes: mutate(bytes, next) };
    for (const use of USES) {
      await use(source).then(
        () => results++,
        (error) => expect(error.name, `${error.stack}\n${source.bytes}`).toBe("TilewaveError"),
      );
    }
  }
  expect(results).toBeGreaterThan(RUNS / 20);
});

test.each([
  ["zlib", deflateSync(IDS)],
  ["gzip", gzipSync(IDS)],
  ["zstd", Buffer.from(zstd, "base64")],
])("damaged %s data ends in the same map or a typed error", async (compression, bytes) => {
  const read = (data) =>
    readTiledMap(
      file("in", tmx(8, 8, TILESET + packed(compression, 8, data.toString("base64")), { infinite: 1 })),
      files,
    );
  const { cells } = await read(bytes);
  const next = random(bytes.length);
  for (let run = 0; run < RUNS; run++) {
    const damaged = Buffer.from(bytes);
    damaged[next(bytes.length)] = next(256);
    await read(damaged).then(
      // Tiled writes zstd without a checksum, so none is read.
      (map) => compression === "zstd" || expect(map.cells).toEqual(cells),
      (error) => expect(error.name, error.stack).toBe("TilewaveError"),
    );
  }
});
