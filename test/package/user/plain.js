import { solve } from "tilewave";
import { examples } from "tilewave/gallery";
import { WorldPool } from "tilewave/workers";

window.makeMaps = async () => {
  const model = examples.pipes.model();
  const size = { width: 70, height: 40 };
  const { map } = solve(model, { ...size, seed: 5 });
  const pool = new WorldPool(model, { seed: 5, workers: 2 });
  return {
    solved: map.cells.join(),
    pooled: (await pool.region({ x: 0, y: 0, ...size })).cells.join(),
  };
};
