// Uses every entry point, loaded by `import` or by `require` as the argument says, and prints the maps.
const load = process.argv[2] === "import" ? (name) => import(name) : require;

async function main() {
  const { solve, TilewaveError } = await load("tilewave");
  const { examples } = await load("tilewave/gallery");
  const { writeCsv } = await load("tilewave/formats");
  const { loadMap, save } = await load("tilewave/node");
  const { WorldPool } = await load("tilewave/workers");
  const { generateStore, openStore } = await load("tilewave/store");

  const model = examples.pipes.model();
  const size = { width: 70, height: 40 };
  const { map } = solve(model, { ...size, seed: 5 });
  const name = process.argv[2];
  await save(`${name}.json`, map);
  await generateStore(`${name}.zarr`, model, { ...size, seed: 5, workers: 1 });
  const pool = new WorldPool(model, { seed: 5, workers: 2 });
  return {
    solved: map.cells.join(),
    saved: (await loadMap(`${name}.json`)).cells.join(),
    csv: await new Blob([...writeCsv(map).chunks]).text(),
    pooled: (await pool.region({ x: 0, y: 0, ...size })).cells.join(),
    stored: (await (await openStore(`${name}.zarr`)).read()).cells.join(),
    oneErrorClass: await loadMap("missing.json").catch((error) => error instanceof TilewaveError),
  };
}

main().then((answer) => console.log(JSON.stringify(answer)));
