/** Runs the rules of an auto layer as LDtk does. Games read only the result, so a written level must hold it. */
import { drawAt, isInPatch } from "./chance.js";
import { isBefore } from "./old-versions.js";
import { cornerOfTile, layerDefinition, layerIn, sizeOfTileset, tilesetOf, type Source } from "./project.js";
import type { Layer, LayerDefinition, Level, Rule, RuleGroup, Tileset } from "./schema.js";

/** A tile as a level stores it. `d` ends in the index of its cell. */
export interface PlacedTile {
  readonly px: readonly [number, number];
  readonly src: readonly [number, number];
  /** 1 flips it left to right, and 2 upside down. */
  readonly f: number;
  readonly t: number;
  readonly d: readonly number[];
  readonly a: number;
}

/** In a pattern: any value but 0. Below it, a thousand times one more than its id stands for a group of values. */
const ANYTHING = 1_000_001;
const GROUP = 1000;

/** A cell of a pattern. `accepts` has a flag for each value. */
interface Test {
  readonly dx: number;
  readonly dy: number;
  readonly accepts: Uint8Array;
  /** It asks for a certain value or group. */
  readonly isRequired: boolean;
}

/** For each number of a pattern, the values that it accepts. */
function accepter({ intGridValues }: LayerDefinition): (wanted: number) => Uint8Array {
  const groups = new Map(intGridValues.map(({ value, groupUid }) => [value, groupUid ?? 0]));
  const length = intGridValues.reduce((most, { value }) => Math.max(most, value), 0) + 1;
  function isMeant(meant: number, value: number): boolean {
    if (meant === ANYTHING) return value !== 0;
    return meant >= GROUP ? groups.get(value) === Math.floor(meant / GROUP) - 1 : value === meant;
  }
  return (wanted) => Uint8Array.from({ length }, (_, value) => Number(isMeant(Math.abs(wanted), value) === wanted > 0));
}

/** LDtk looks for the values that a pattern asks for in squares of this side, and skips the rule where it finds none. */
const AREA = 10;

/**
 * Whether LDtk tries a rule at a cell. That matters only at the edges, where the value beyond them may be one that the
 * layer lacks nearby.
 */
function isTried(
  { size }: Rule,
  tests: readonly Test[],
  { width, height, values }: Input,
  x: number,
  y: number,
): boolean {
  const radius = size >> 1;
  if (x >= radius && y >= radius && x + radius < width && y + radius < height) return true;
  const [[left, right], [top, bottom]] = [x, y].map((at) =>
    [at - radius, at + radius].map((end) => Math.trunc(end / AREA)),
  );
  function isNear({ accepts }: Test): boolean {
    for (let row = top * AREA; row < Math.min(height, (bottom + 1) * AREA); row++) {
      for (let column = left * AREA; column < Math.min(width, (right + 1) * AREA); column++)
        if (values[column + row * width] && accepts[values[column + row * width]]) return true;
    }
    return false;
  }
  return tests.every((test) => !test.isRequired || isNear(test));
}

function isOn(group: RuleGroup, { biomeFieldUid }: LayerDefinition, layer: Layer, level: Level): boolean {
  const required = group.requiredBiomeValues ?? [];
  const field = level.fieldInstances.find(({ defUid }) => defUid === biomeFieldUid);
  if (!group.active || required.length === 0 || !field) {
    return (group.active && !group.isOptional) || layer.optionalRules.includes(group.uid);
  }
  const isHere = (biome: string): boolean => [field.__value].flat().includes(biome);
  return group.biomeRequirementMode === 1 ? required.every(isHere) : required.some(isHere);
}

/** The groups of tiles of which the rule places one. */
function choicesOf({ tileRectsIds, tileIds, tileMode }: Rule): number[][] {
  if (!tileIds) return tileRectsIds ?? [];
  return tileMode === "Stamp" ? [tileIds] : tileIds.map((id) => [id]);
}

function isOnBeat({ checker, xModulo, yModulo, xOffset, yOffset }: Rule, x: number, y: number): boolean {
  const row = checker === "Vertical" ? y + (Math.floor(x / xModulo) % 2) : y - (yOffset ?? 0);
  const column = checker === "Horizontal" ? x + (Math.floor(y / yModulo) % 2) : x - (xOffset ?? 0);
  return row % yModulo === 0 && column % xModulo === 0;
}

/** For each axis: a fixed move in pixels, and the least and the most of a random one. */
const movesOf = (rule: Rule): number[][] =>
  [
    [rule.tileXOffset, rule.tileRandomXMin, rule.tileRandomXMax],
    [rule.tileYOffset, rule.tileRandomYMin, rule.tileRandomYMax],
  ].map((axis) => axis.map((pixels) => pixels ?? 0));

const signOf = (flips: number, axis: number): number => ((flips >> axis) & 1 ? -1 : 1);

/** The IntGrid values that patterns are compared with. */
interface Input {
  readonly width: number;
  readonly height: number;
  readonly values: Uint16Array;
}

/** Cells that ask for a value come first, since they fail most often. */
function testsOf({ size, pattern }: Rule, accepted: Scene["accepted"]): Test[] {
  const radius = size >> 1;
  return pattern
    .flatMap((wanted, at) =>
      wanted
        ? {
            dx: (at % size) - radius,
            dy: Math.floor(at / size) - radius,
            accepts: accepted(wanted),
            isRequired: wanted > 0 && wanted !== ANYTHING,
          }
        : [],
    )
    .sort((a, b) => a.accepts[0] - b.accepts[0]);
}

/** `outside` is the value beyond the edges, or -1 if no pattern may reach there. */
function fits(tests: readonly Test[], input: Input, outside: number, x: number, y: number, flips: number): boolean {
  const { width, height, values } = input;
  for (let nth = 0; nth < tests.length; nth++) {
    const { dx, dy, accepts } = tests[nth];
    const column = flips & 1 ? x - dx : x + dx;
    const row = flips & 2 ? y - dy : y + dy;
    const value = column >= 0 && row >= 0 && column < width && row < height ? values[column + row * width] : outside;
    if (value < 0 || !accepts[value]) return false;
  }
  return true;
}

interface Scene {
  readonly layer: Layer;
  readonly definition: LayerDefinition;
  readonly tileset: Tileset;
  readonly input: Input;
  readonly accepted: (wanted: number) => Uint8Array;
  /** From LDtk 1.5 on: see `isTried`. */
  readonly skipsRules: boolean;
  /** For a cell that was drawn in the editor, whether a rule had its tiles there. */
  readonly hadTiles: (rule: Rule, x: number, y: number) => boolean | undefined;
}

/** One rule on one layer. */
class AppliedRule {
  /** Four times the cell plus the flips, in rising order. */
  private readonly matches: number[] = [];
  private readonly choices: number[][];
  private readonly tests: Test[];
  private readonly seed: number;
  /** For each choice, whether it keeps later rules off its cell. */
  private readonly covers: boolean[];

  constructor(
    private readonly rule: Rule,
    private readonly scene: Scene,
  ) {
    this.choices = choicesOf(rule);
    this.seed = scene.layer.seed + rule.uid;
    this.tests = testsOf(rule, scene.accepted);
    const isFlush = (rule.alpha ?? 1) >= 1 && !movesOf(rule).flat().some(Boolean);
    const opaque = scene.tileset.cachedPixelData?.opaqueTiles ?? "";
    this.covers = this.choices.map((ids) => rule.breakOnMatch || (isFlush && ids.some((id) => opaque[id] === "1")));
  }

  /** Finds the rule's cells among those that are not `covered`, and marks the ones that it covers. */
  apply(covered: Uint8Array): void {
    const { rule, choices, tests } = this;
    const { input, layer } = this.scene;
    const [width, height, outside] = [layer.__cWid, layer.__cHei, rule.outOfBoundsValue ?? -1];
    const allowed = Number(rule.flipX) + 2 * Number(rule.flipY);
    for (let y = 0, cell = 0; y < height && choices.length > 0; y++) {
      for (let x = 0; x < width; x++, cell++) {
        if (covered[cell]) continue;
        for (let flips = 0; flips <= allowed; flips++) {
          if (flips & ~allowed || !fits(tests, input, outside, x, y, flips) || !this.isChosen(x, y)) continue;
          if (outside > 0 && this.scene.skipsRules && !isTried(rule, tests, input, x, y)) continue;
          this.matches.push(4 * cell + flips);
          if (this.covers[this.choiceAt(x, y, flips)]) covered[cell] = 1;
          if (rule.breakOnMatch) break;
        }
      }
    }
  }

  private isChosen(x: number, y: number): boolean {
    const { rule } = this;
    if (!isOnBeat(rule, x, y) || drawAt(this.seed, x, y, 100) >= rule.chance * 100) return false;
    const { perlinActive, perlinSeed, perlinScale: scale, perlinOctaves } = rule;
    if (!perlinActive) return true;
    // Our noise is not the editor's, so what was drawn there keeps the patches that it has.
    const { layer, hadTiles } = this.scene;
    return hadTiles(rule, x, y) ?? isInPatch(layer.seed + perlinSeed, x * scale, y * scale, perlinOctaves);
  }

  private choiceAt(x: number, y: number, flips: number): number {
    return drawAt(this.seed + flips, x, y, this.choices.length);
  }

  /** How far each tile of a choice lies from the cell, in pixels. A stamp keeps the shape that it has in its picture. */
  private spread(ids: readonly number[]): number[][] {
    const { rule, scene } = this;
    if (rule.tileMode === "Single") return ids.map(() => [0, 0]);
    const { gridSize, tilePivotX, tilePivotY } = scene.definition;
    const [columns] = sizeOfTileset(scene.tileset);
    function along(placeOf: (id: number) => number, pivot: number, tilePivot: number): number[] {
      const places = ids.map(placeOf);
      const sorted = places.toSorted((a, b) => a - b);
      const [first, last] = [sorted[0], sorted.at(-1)!];
      return places.map((place) => Math.trunc((place - first - pivot * (last - first) + tilePivot) * gridSize));
    }
    const down = along((id) => Math.floor(id / columns), rule.pivotY, tilePivotY);
    return along((id) => id % columns, rule.pivotX, tilePivotX).map((across, nth) => [across, down[nth]]);
  }

  *tiles(): Generator<PlacedTile> {
    const { rule, choices, seed } = this;
    const { layer, definition, tileset } = this.scene;
    const spreads = choices.map((ids) => this.spread(ids));
    const corners = choices.map((ids) => ids.map((id) => cornerOfTile(tileset, id)));
    const [across, down] = movesOf(rule);
    const moved = ([fixed, least, most]: number[], salt: number, x: number, y: number): number =>
      fixed + least + (least === most ? 0 : drawAt(seed + salt, x, y, most - least + 1) || 0);
    for (const match of this.matches) {
      const [cell, f] = [match >> 2, match & 3];
      const [x, y] = [cell % layer.__cWid, Math.floor(cell / layer.__cWid)];
      const [choice, moveX, moveY] = [this.choiceAt(x, y, f), moved(across, f, x, y), moved(down, 1, x, y)];
      for (const [nth, t] of choices[choice].entries()) {
        const left = x * definition.gridSize + signOf(f, 0) * (moveX + spreads[choice][nth][0]);
        const top = y * definition.gridSize + signOf(f, 1) * (moveY + spreads[choice][nth][1]);
        yield { px: [left, top], src: corners[choice][nth], f, t, d: [rule.uid, cell], a: rule.alpha ?? 1 };
      }
    }
  }
}

/** A tile layer may keep a layer's rules off the cells where it has tiles. */
function coveredAtFirst(source: Source, level: Level, layer: Layer, definition: LayerDefinition): Uint8Array {
  const covered = new Uint8Array(layer.__cWid * layer.__cHei);
  const other = layerIn(level, definition.autoTilesKilledByOtherLayerUid);
  if (!other) return covered;
  const { gridSize } = layerDefinition(source, other.layerDefUid);
  for (const { px } of other.gridTiles) {
    const [x, y] = px.map((pixels) => Math.floor(pixels / gridSize));
    if (x < layer.__cWid) covered[x + y * layer.__cWid] = 1;
  }
  return covered;
}

/** A project, and which pixels of its level were drawn in the editor. */
export interface Drawing extends Source {
  readonly isDrawn?: (left: number, top: number) => boolean;
}

function storedTiles({ isDrawn }: Drawing, layer: Layer, { gridSize }: LayerDefinition): Scene["hadTiles"] {
  const stored = new Set(isDrawn && layer.autoLayerTiles.map(({ d }) => `${d}`));
  return ({ uid }, x, y) =>
    isDrawn?.(x * gridSize, y * gridSize) ? stored.has(`${uid},${x + y * layer.__cWid}`) : undefined;
}

/** The IntGrid layer that a layer's rules look at. */
export const inputOf = ({ type, uid, autoSourceLayerDefUid }: LayerDefinition): number | undefined =>
  type === "IntGrid" ? uid : type === "AutoLayer" ? (autoSourceLayerDefUid ?? undefined) : undefined;

/** The layer's `autoLayerTiles`, from the back to the front. */
export function* autoTiles(source: Drawing, level: Level, layer: Layer): Generator<PlacedTile> {
  const definition = layerDefinition(source, layer.layerDefUid);
  const [values, tileset] = [layerIn(level, inputOf(definition)), tilesetOf(source, layer)];
  if (!values || !tileset) return;
  const input = { width: values.__cWid, height: values.__cHei, values: Uint16Array.from(values.intGridCsv) };
  const accepted = accepter(layerDefinition(source, values.layerDefUid));
  const skipsRules = !isBefore(source.project, 1, 5);
  const hadTiles = storedTiles(source, layer, definition);
  const applied = definition.autoRuleGroups
    .filter((group) => isOn(group, definition, layer, level))
    .flatMap(({ rules }) => rules.filter(({ active }) => active))
    .map((rule) => new AppliedRule(rule, { layer, definition, tileset, input, accepted, skipsRules, hadTiles }));
  const covered = coveredAtFirst(source, level, layer, definition);
  for (const rule of applied) rule.apply(covered);
  for (const rule of applied.reverse()) yield* rule.tiles();
}
