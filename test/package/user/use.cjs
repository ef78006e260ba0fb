// Uses every entry point and every parser, in the working folder, and prints the maps.
module.exports = async function use({ core, gallery, formats, node, workers, store }) {
  const model = gallery.examples.pipes.model();
  const size = { width: 70, height: 40 };
  const { map } = core.solve(model, { ...size, seed: 5 });
  for (const name of ["map.json", "map.png", "map.tmx"]) await node.save(name, map);
  await store.generateStore("map.zarr", model, { ...size, seed: 5, workers: 1 });
  const pool = new workers.WorldPool(model, { seed: 5, workers: 2 });
  const answer = {
    solved: map.cells.join(),
    saved: (await node.loadMap("map.json")).cells.join(),
    drawn:
      Buffer.compare(...[await node.loadImage("map.png"), core.toImage(map)].map(({ data }) => Buffer.from(data))) ===
      0,
    tiled: (await node.loadMap("map.tmx")).cells.length === map.cells.length,
    csv: await new Blob([...formats.writeCsv(map).chunks]).text(),
    pooled: (await pool.region({ x: 0, y: 0, ...size })).cells.join(),
    stored: (await (await store.openStore("map.zarr")).read()).cells.join(),
    oneErrorClass: await node.loadMap("missing.json").catch((error) => error instanceof core.TilewaveError),
  };
  console.log(JSON.stringify(answer));
};
