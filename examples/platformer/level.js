// Hills without end, learned from the gallery's level. There is always a way on to the east.
import { ban, platformer, reachable, World } from "tilewave";
import { examples } from "tilewave/gallery";

const model = examples.hills.model();
const named = (pattern) => model.tiles.map(({ name }) => name).filter((name) => pattern.test(name));

export const ladders = named(/^(ladder|shaft|surface|water|fish|weed)/);
export const player = {
  solid: model.tiles.filter(({ tags }) => tags?.includes("solid")).map(({ name }) => name),
  deadly: "spikes",
  // A little less than the game's jump, so that the player need not be perfect.
  moves: platformer({ height: 2, length: 3, ladders }),
};

export const makeWorld = (seed) =>
  new World(model, { seed, constraints: [ban(named(/^flag/)), reachable({ ...player, traps: false })] });
