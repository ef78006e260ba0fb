// A platform level, learned from the gallery's, in which the flag can always be reached.
import { pin, platformer, reachable, solve } from "tilewave";
import { examples } from "tilewave/gallery";

const model = examples.hills.model();
const named = (pattern) => model.tiles.map(({ name }) => name).filter((name) => pattern.test(name));

export const ladders = named(/^(ladder|shaft)/);
const climbs = [
  [0, -1],
  [1, 0],
  [-1, 0],
].map((step) => ({ steps: [step], needs: { tiles: ladders } }));

export const journey = {
  from: { x: 1, y: 2 },
  to: { x: 157, y: 11 },
  solid: named(/^(ground|bed|pebbles|platform|crate|bridge|boulder)/),
  // A little less than the game's jump, so that the player need not be perfect.
  moves: [...platformer({ height: 2, length: 3 }), ...climbs],
};

export function makeLevel(seed) {
  const constraints = [pin("flag-0-1", journey.to), reachable(journey)];
  const result = solve(model, { width: 160, height: 18, seed, constraints });
  if (result.status !== "solved") throw new Error(result.reason);
  return result.map;
}
