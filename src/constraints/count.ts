import { badInput, checkInteger } from "../arguments.js";
import { volume, type Box } from "../topology/geometry.js";
import { pointIn, pointOfIndex } from "../topology/space.js";
import { eachPlace, inArea, isInside, readArea } from "./areas.js";
import { OPEN, YES, type Bias, type Board, type Follower, type Watch } from "./board.js";
import type { BoundConstraint, Scope } from "./constraint.js";
import type { Of } from "./kinds.js";
import { allBut, showNames, type TileFlags } from "./names.js";
import { Pace } from "./pace.js";

/** In a larger area, limiting every open place whenever the count is reached would cost more than it saves. */
const MOST_SWEPT = 4096;
/** When the draw has not caught up after this many places, a tile is planted. */
const PATIENCE = 64;
const HOPELESS_LAG = 3;

interface Quota {
  readonly tiles: TileFlags;
  readonly others: TileFlags;
  readonly min: number;
  readonly max: number;
  readonly box: Box;
}

class Counter implements Follower, Bias {
  readonly bias = this;
  readonly insists = true;
  readonly tiles: TileFlags;
  private readonly watch: Watch;
  /** The places of the area. */
  private readonly places: Int32Array;
  /** Where the cells whose windows can reach the area lie. */
  private readonly near: Box;
  private sure = 0;
  private open = 0;
  private lastSure = 0;
  private lastSettled = 0;
  /** The number of repairs when the area was last swept, or -1. */
  private sweptAt = -1;

  private sureAtStart = 0;
  private openAtStart = 0;
  private up!: Pace;
  private down!: Pace;
  private factor = 1;
  /** The count for which `factor` was found, and the number of open places below which it is out of date. */
  private steeredAt = -1;
  private steerBelow = 0;
  private plantBelow = 0;
  /** Puts each next tile at a random moment of its turn. */
  private jitter = 0;

  constructor(
    private readonly quota: Quota,
    { space, model }: Scope,
    private readonly board: Board,
  ) {
    const { box } = quota;
    this.tiles = quota.tiles;
    this.places = new Int32Array(volume(box));
    const inside = new Uint8Array(volume(space));
    let size = 0;
    eachPlace(box, space, (place) => (inside[(this.places[size++] = place)] = 1));
    this.lastSure = this.lastSettled = this.places[0];
    const [x, y, z] = [model.window.width >> 1, model.window.height >> 1, model.window.depth >> 1];
    this.near = { ...box, width: box.width + x, height: box.height + y, depth: box.depth + z };
    this.watch = board.watch(quota.tiles, 1, (place, before, after) => {
      if (!inside[place]) return;
      this.tally(place, before & 3, -1);
      this.tally(place, after & 3, 1);
    });
  }

  private stateOf(place: number): number {
    return (this.watch.states[place] >> this.watch.shift) & 3;
  }

  private tally(place: number, state: number, change: number): void {
    if (state === OPEN) this.open += change;
    else if (state === YES) {
      this.sure += change;
      if (change > 0) this.lastSure = place;
    } else if (change > 0) this.lastSettled = place;
  }

  start(): void {
    const { places } = this;
    for (let at = 0; at < places.length; at++) this.tally(places[at], this.stateOf(places[at]), 1);
    this.sureAtStart = this.sure;
    this.openAtStart = this.open;
    this.up = new Pace(this.quota.min - this.sure, 1);
    this.down = new Pace(this.quota.max - this.sure, -1);
  }

  review(): number {
    const { sure, open, board } = this;
    const { min, max } = this.quota;
    if (sure > max) return this.lastSure;
    if (sure + open < min) return this.lastSettled;
    if (sure !== this.steeredAt || open <= this.steerBelow) this.steer();
    if (this.places.length > MOST_SWEPT) return -1;
    if (open > 0 && (sure === max || sure + open === min)) {
      const tiles = sure === max ? this.quota.others : this.tiles;
      for (const place of this.places) if (this.stateOf(place) === OPEN) board.allow(place, tiles);
      board.charge(this.places.length >> 3);
      this.sweptAt = board.repairs;
    } else if (this.sweptAt >= 0 && sure < max && sure + open > min) {
      // An undo takes a sweep back, but a repair reaches only a part of it.
      if (board.repairs > this.sweptAt)
        for (const place of this.places) if (board.tileAt(place) < 0) board.reopen(place);
      this.sweptAt = -1;
    }
    return -1;
  }

  private steer(): void {
    const { sure, open, board } = this;
    const { min, max } = this.quota;
    const wait = Math.min(PATIENCE, open / (2 * Math.max(1, min - sure)));
    if (sure !== this.steeredAt) {
      this.jitter = board.random();
      this.plantBelow = open - wait;
    }
    this.steeredAt = sure;
    this.steerBelow = open - 1 - (open >> 10);
    const reached = sure - this.sureAtStart + this.jitter;
    const done = 1 - open / (this.openAtStart || 1);
    const up = sure < min ? this.up.factor(reached, done) : 1;
    const down = max < this.sureAtStart + this.openAtStart ? this.down.factor(reached, done) : 1;
    this.factor = sure < max ? up / down : 0;
    if (sure >= min || this.up.lag < HOPELESS_LAG || board.proving) this.plantBelow = open - wait;
    else if (open < this.plantBelow) {
      this.plantBelow = open - wait;
      this.plant();
    }
  }

  /** For tiles that a draw seldom offers, because they need surroundings of their own. */
  private plant(): void {
    const { places, board } = this;
    let at = 0;
    let tries = 0;
    do at = tries++ < PATIENCE ? Math.floor(board.random() * places.length) : (at + 1) % places.length;
    while (this.stateOf(places[at]) !== OPEN);
    board.charge(tries >> 3);
    board.guess();
    board.allow(places[at], this.tiles);
  }

  factorAt(x: number, y: number, z: number): number {
    return this.factor === 1 || isInside(this.near, x, y, z) ? this.factor : 1;
  }
}

export function bindCount(count: Of<"count">, scope: Scope): BoundConstraint {
  const { space, names } = scope;
  const tiles = names.flags(count.names, "count");
  if (count.min === undefined && count.max === undefined) badInput("count needs a number, or min or max or both");
  const min = checkInteger(count.min ?? 0, "the min of count", 0);
  const max = (count.max ?? Infinity) === Infinity ? Infinity : checkInteger(count.max, "the max of count", min);
  const box = readArea(count.area, scope, "count");
  const quota = { tiles, others: allBut(tiles), min, max, box };
  const amount =
    min === max ? `exactly ${min}` : max === Infinity ? `at least ${min}` : min ? `${min} to ${max}` : `at most ${max}`;
  return {
    describe: () => `count(${showNames(count.names)}, ${amount}${inArea(count.area)})`,
    ...(max === 0
      ? { paint: (canvas) => canvas.allow(box, quota.others) }
      : { follow: (board) => new Counter(quota, scope, board) }),
    check({ cells }, report): void {
      let found = 0;
      let at = pointIn(space, box.x, box.y, box.z);
      eachPlace(box, space, (place) => tiles[cells[place]] && ++found === max + 1 && (at = pointOfIndex(space, place)));
      if (found < min || found > max) report(at, `there ${found === 1 ? "is" : "are"} ${found}`);
    },
  };
}
