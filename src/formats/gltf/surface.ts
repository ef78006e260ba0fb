/** The triangles of a piece, and what a vertical line meets in them. x runs east, z south and y up, as in glTF. */
import type { Accessor, mat4 } from "@gltf-transform/core";
import { checkLimit } from "../source.js";
import type { GltfFile, Part } from "./file.js";
import { onScreen, type Color, type Paint, type Paints } from "./paints.js";

const MAX_TRIANGLES = 2 ** 21;
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

export type Spot = readonly [x: number, z: number];

/** The triangles of one material. */
interface Patch {
  readonly points: Float64Array;
  /** Three points for each triangle, anticlockwise as seen from outside. */
  readonly corners: Uint32Array;
  readonly paint: Paint;
  readonly coordinates: Accessor | null;
  readonly tints: Accessor | null;
}

export interface Hit {
  readonly height: number;
  /** Of its triangle from above, in any unit, and with a sign for the way that it faces. */
  readonly area: number;
  readonly facesUp: boolean;
  color(): Color;
}

function pointsOf(positions: Accessor, matrix: mat4): Float64Array {
  const points = new Float64Array(3 * positions.getCount());
  const point = [0, 0, 0];
  for (let at = 0; at < points.length; at += 3) {
    const [x, y, z] = positions.getElement(at / 3, point);
    for (let axis = 0; axis < 3; axis++)
      points[at + axis] = matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
  }
  if (!points.every(Number.isFinite)) throw new Error("a vertex has no place");
  return points;
}

const mirrors = ([a, b, c, , d, e, f, , g, h, i]: mat4): boolean =>
  a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) < 0;

function cornersOf(indexes: ArrayLike<number>, mode: number, isMirrored: boolean): Uint32Array {
  const count = mode === TRIANGLES ? Math.floor(indexes.length / 3) : Math.max(0, indexes.length - 2);
  const corners = new Uint32Array(3 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    const first = mode === TRIANGLES ? 3 * triangle : triangle;
    const swap = Number(isMirrored !== (mode === STRIP && triangle % 2 === 1));
    corners[3 * triangle] = indexes[mode === FAN ? 0 : first];
    corners[3 * triangle + 1] = indexes[first + 1 + swap];
    corners[3 * triangle + 2] = indexes[first + 2 - swap];
  }
  return corners;
}

function colorOf({ corners, paint, coordinates, tints }: Patch, first: number, shares: readonly number[]): Color {
  function mixed(values: Accessor): number[] {
    const [a, b, c] = shares.map((_, corner) => values.getElement<number[]>(corners[first + corner], []));
    return a.map((_, at) => a[at] * shares[0] + b[at] * shares[1] + c[at] * shares[2]);
  }
  const [u, v] = coordinates ? mixed(coordinates) : [0, 0];
  const tint = tints && mixed(tints);
  return paint.colorAt(u, v).map((value, channel) => (tint ? value * onScreen(tint[channel]) : value));
}

/** Lets a line through the edge between two triangles meet them. */
const SLACK = 1e-9;
/** The areas of a triangle's front and back differ by less than this part. */
const TWIN = 1e-6;

export class Surface {
  /** The least and the greatest x and z. */
  readonly low = [Infinity, Infinity];
  readonly high = [-Infinity, -Infinity];
  /** The least y. */
  readonly bottom: number = Infinity;

  private constructor(
    private readonly patches: readonly Patch[],
    readonly triangles: number,
  ) {
    const { low, high } = this;
    for (const { points, corners } of patches) {
      for (const point of corners) {
        this.bottom = Math.min(this.bottom, points[3 * point + 1]);
        for (let axis = 0; axis < 2; axis++) {
          const value = points[3 * point + 2 * axis];
          if (value < low[axis]) low[axis] = value;
          if (value > high[axis]) high[axis] = value;
        }
      }
    }
  }

  static async of(file: GltfFile, parts: readonly Part[], paints: Paints): Promise<Surface> {
    const meshes = file.root.listMeshes();
    const patches: Patch[] = [];
    let triangles = 0;
    for (const { mesh, matrix } of parts) {
      for (const [index, primitive] of meshes[mesh].listPrimitives().entries()) {
        const positions = primitive.getAttribute("POSITION");
        if (!positions || primitive.getMode() < TRIANGLES) continue;
        const indexes = primitive.getIndices()?.getArray() ?? new Uint32Array(positions.getCount()).map((_, at) => at);
        const corners = cornersOf(indexes, primitive.getMode(), mirrors(matrix));
        checkLimit(file.name, (triangles += corners.length / 3), "triangles in a piece", MAX_TRIANGLES);
        const paint = await paints.of(file, file.json.meshes![mesh].primitives[index].material);
        const [coordinates, tints] = [paint.coordinates, "COLOR_0"].map((name) => primitive.getAttribute(name));
        patches.push({ points: pointsOf(positions, matrix), corners, paint, coordinates, tints });
      }
    }
    return new Surface(patches, triangles);
  }

  /** For the middle of each of `count` equal stretches of a line: what lies above and below it, from the lowest up. */
  hitsAlong([x, z]: Spot, [endX, endZ]: Spot, count: number): Hit[][] {
    const columns = Array.from({ length: count }, (): Hit[] => []);
    const scale = count / ((endX - x) * (endX - x) + (endZ - z) * (endZ - z));
    const [dx, dz] = [(endX - x) * scale, (endZ - z) * scale];
    for (const patch of this.patches) {
      const { points, corners } = patch;
      const along = (at: number): number => (points[at] - x) * dx + (points[at + 2] - z) * dz - 0.5;
      const aside = (at: number): number => (points[at + 2] - z) * dx - (points[at] - x) * dz;
      for (let first = 0; first < corners.length; first += 3) {
        const a = 3 * corners[first];
        const b = 3 * corners[first + 1];
        const c = 3 * corners[first + 2];
        if (aside(a) * aside(b) > 0 && aside(a) * aside(c) > 0) continue;
        const [sa, sb, sc, ta, tb, tc] = [along(a), along(b), along(c), aside(a), aside(b), aside(c)];
        const area = (sb - sa) * (tc - ta) - (sc - sa) * (tb - ta);
        if (!(Math.abs(area) > SLACK)) continue;
        const last = Math.min(count - 1, Math.max(sa, sb, sc));
        for (let s = Math.max(0, Math.ceil(Math.min(sa, sb, sc))); s <= last; s++) {
          const ofA = ((sb - s) * tc - (sc - s) * tb) / area;
          const ofB = ((sc - s) * ta - (sa - s) * tc) / area;
          const ofC = 1 - ofA - ofB;
          if (Math.min(ofA, ofB, ofC) < -SLACK) continue;
          const height = Math.fround(ofA * points[a + 1] + ofB * points[b + 1] + ofC * points[c + 1]);
          // Some exporters add a back to every triangle, after which no side would be the outer one.
          if (columns[s].some((hit) => hit.height === height && Math.abs(hit.area + area) < TWIN * Math.abs(area)))
            continue;
          columns[s].push({ height, area, facesUp: area < 0, color: () => colorOf(patch, first, [ofA, ofB, ofC]) });
        }
      }
    }
    return columns.map((hits) => hits.sort((a, b) => a.height - b.height));
  }
}
