// How the hero moves, in cells and sixtieths of a second. x is its middle, and y its feet.
import { ladders, player } from "./level.js";

const [RUN, CLIMB, JUMP, GRAVITY, FALL] = [0.16, 0.1, 0.27, 0.0135, 0.4];
const [SIDE, HEIGHT, GAP] = [0.35, 0.75, 0.001];

/** Wherever one can stand in each 64th column, a way leads on. */
export function startNear(world, column) {
  const x = Math.floor(column / 64) * 64;
  const isSolid = (y) => player.solid.includes(world.get(x, y).name);
  let y = 1;
  while (!isSolid(y) || isSolid(y - 1) || world.get(x, y - 1).name === player.deadly) y++;
  return { x: x + 0.5, y: y - GAP, fall: 0 };
}

/** The hero a moment later. */
export function step(world, { x, y, fall }, { left, right, up, down, space }) {
  const nameAt = (x, y) => world.get(Math.floor(x), Math.max(0, Math.floor(y))).name;
  const hits = (x, y) =>
    [x - SIDE, x + SIDE].some((side) => [y - HEIGHT, y].some((end) => player.solid.includes(nameAt(side, end))));
  const holds = fall >= -CLIMB && ladders.includes(nameAt(x, y + CLIMB));
  fall = holds ? CLIMB * (down - up) : Math.min(FALL, fall + GRAVITY);
  if (space && (holds || hits(x, y + 2 * GAP))) fall = -JUMP;
  if (!hits(x + RUN * (right - left), y)) x += RUN * (right - left);
  if (!hits(x, y + fall)) y += fall;
  else if (fall > 0) [y, fall] = [Math.floor(y + fall) - GAP, 0];
  return nameAt(x, y - HEIGHT / 2) === player.deadly ? startNear(world, x) : { x, y, fall };
}
