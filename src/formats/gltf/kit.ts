/** Makes a tile set of the pieces of a 3D kit. */
import { badInput, checkBoolean, checkKeys, show } from "../../arguments.js";
import { type Exclusion, type Model, type RgbaImage, type TileOptions } from "../../index.js";
import { pixelsOf } from "../../model/pixels.js";
import { checkWeight } from "../../model/rules.js";
import { remember } from "../../remember.js";
import { GRIDS } from "../../topology/topology.js";
import { modelOfTileSet } from "../json/found-sockets.js";
import { leaveOut, placeOfAll } from "../left-out.js";
import { within } from "../place.js";
import { checkLimit, fail, type Files, type SourceFile } from "../source.js";
import { findGrid, median, footprintOf, topView, type Grid, type Footprint } from "./cells.js";
import { blamingFile, GltfFile } from "./file.js";
import type { PieceLayout } from "./layout.js";
import { Paints } from "./paints.js";
import { profileOf, SAME_HEIGHT, type Profile } from "./profile.js";
import { findSockets, findStrangers, OUTSIDE } from "./sockets.js";
import { Surface, type Spot } from "./surface.js";
import { EMPTY_WEIGHT, isGround, opposite, rolesOf, tagsFor, usualWeights } from "./roles.js";

export interface KitOptions {
  /** From the middle of a cell to that of its neighbour, in the kit's units. By default, the commonest size of piece. */
  readonly cellSize?: number;
  /** Adds each piece's turns. True by default. */
  readonly rotate?: boolean;
  /** By the name of a piece, for each of its turns. */
  readonly weights?: Readonly<Record<string, number>>;
}

const ONE_CELL: Footprint = { width: 1, height: 1, center: [0, 0] };
const MAX_PIECES = 1024;
/** A piece that hides this part of its cells from above brings its own ground. */
const LEAST_COVER = 0.5;

interface Piece extends Pick<PieceLayout, "source" | "node"> {
  readonly name: string;
  readonly surface: Surface;
}

/** Each of several files is one piece. One file alone is the whole kit. */
async function readPieces(sources: readonly SourceFile[], files: Files): Promise<Piece[]> {
  const paints = new Paints(files);
  const pieces = new Map<string, Piece>();
  for (const source of sources) {
    const file = await GltfFile.open(source, files);
    const stem = source.name.replace(/^.*[\\/]|(\.gl(b|tf))+$/gi, "");
    await blamingFile(file.name, async () => {
      const nodes = sources.length === 1 ? file.pieceNodes() : [];
      checkLimit(file.name, Math.max(sources.length, nodes.length), "pieces", MAX_PIECES);
      for (const node of nodes.length > 1 ? nodes : [undefined]) {
        let name = node === undefined ? stem : String(file.json.nodes![node].name || `${stem}.${node}`);
        if (pieces.has(name) && node === undefined) fail(file.name, `two pieces are named "${name}"; rename one`);
        while (pieces.has(name)) name += `.${node}`;
        pieces.set(name, { name, source: file.name, node, surface: await Surface.of(file, file.parts(node), paints) });
      }
    });
  }
  // A shell's order depends on its language.
  return [...pieces.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

interface Face {
  readonly cell: Spot;
  readonly side: number;
}

/** The outer faces of a piece's cells, clockwise. */
function facesOf({ topology }: Grid, { width, height }: Footprint): Face[] {
  return GRIDS[topology].sides.flatMap((_, side) =>
    Array.from({ length: side % 2 ? height : width }, (_, at): Face => {
      const cells: Spot[] = [
        [at, 0],
        [width - 1, at],
        [width - 1 - at, height - 1],
        [0, height - 1 - at],
      ];
      return { cell: cells[side % 4], side };
    }),
  );
}

interface Measured extends Piece {
  readonly footprint: Footprint;
  readonly image: RgbaImage;
  /** The part of that picture that is not empty. */
  readonly cover: number;
  readonly profiles: readonly Profile[];
}

function measure(piece: Piece, grid: Grid): Measured | undefined {
  const { surface } = piece;
  const footprint = footprintOf(surface, grid);
  if (!footprint) return undefined;
  const profiles = facesOf(grid, footprint).map(({ cell, side }) => profileOf(surface, grid, footprint, cell, side));
  const image = topView(surface, grid, footprint);
  return {
    ...piece,
    footprint,
    profiles,
    image,
    cover: pixelsOf(image).filter(Boolean).length / (image.width * image.height),
  };
}

/** A house that is made to stand on a tile may be as wide as one, but it begins higher up. */
function hasGround({ cover, profiles, surface }: Measured, highestBottom: number): boolean {
  if (cover < LEAST_COVER) return false;
  return surface.bottom <= highestBottom || profiles.every((profile) => profile.some(Boolean));
}

/** Props reach no face of their cell. Among pieces with ground, those without would leave holes, unlike in a kit of pipes. */
function tilesAmong(pieces: readonly Measured[], { cellSize }: Grid): Measured[] {
  const reaching = pieces.filter(({ profiles }) => profiles.flat().some(Boolean));
  const highestBottom = median(reaching.map(({ surface }) => surface.bottom)) + SAME_HEIGHT * cellSize;
  const grounded = reaching.filter((piece) => hasGround(piece, highestBottom));
  return 3 * grounded.length >= reaching.length ? grounded : reaching;
}

/** Without ground, courses would lie wall to wall. Those that cannot bend or end have no other way to fill a map. */
const needsEmpty = (sockets: readonly string[][]): boolean =>
  !sockets.some(isGround) &&
  sockets.some((own) => own.some((socket, face) => socket !== OUTSIDE && opposite(own, face) === OUTSIDE));

/** With these, the outside of a road fits only ground, which leaves blocks between roads and keeps them from taking the map. */
const [ON_WAYS, ON_GROUND] = ["verge<", [OUTSIDE, "verge>"]];

function socketOptions(grid: Grid, footprint: Footprint, sockets: readonly string[], hasVerges: boolean): TileOptions {
  const { sides } = GRIDS[grid.topology];
  const { width, height } = footprint;
  const outside = !hasVerges ? OUTSIDE : isGround(sockets) ? ON_GROUND : ON_WAYS;
  const parts = new Map<string, { x: number; y: number; sockets: Record<string, string | string[]> }>();
  facesOf(grid, footprint).forEach(({ cell: [x, y], side }, at) => {
    const part = remember(parts, `${x} ${y}`, () => ({ x, y, sockets: {} }));
    part.sockets[sides[side]] = sockets[at] === OUTSIDE ? outside : sockets[at];
  });
  const cells = [...parts.values()];
  return width * height === 1 ? { sockets: cells[0].sockets } : { size: { width, height }, parts: cells };
}

function modelOf(pieces: readonly Measured[], grid: Grid, { rotate = true, weights = {} }: KitOptions): Model {
  const { topology, cellSize, isFlatTopped } = grid;
  const { length: sideCount } = GRIDS[topology].sides;
  const sockets = findSockets(
    pieces.map(({ name }) => name),
    pieces.map(({ profiles }) => profiles),
  );
  const addsEmpty = needsEmpty(sockets);
  // On hexagons, a road that crosses a river lies beside it.
  const hasVerges = topology === "square" && (addsEmpty || sockets.some(isGround)) && !sockets.every(isGround);
  const roles = rolesOf(sockets);
  const usual = usualWeights(
    pieces.map(({ surface: { triangles }, cover }, at) => ({
      sockets: sockets[at],
      role: roles[at],
      triangles,
      cover,
    })),
    hasVerges,
  );
  const tiles = new Map<string, TileOptions>();
  pieces.forEach(({ name, source, node, footprint, image }, at) => {
    const layout: PieceLayout = { source, node, center: footprint.center, cellSize, ...(isFlatTopped && { turn: 30 }) };
    const joints = socketOptions(grid, footprint, sockets[at], hasVerges);
    tiles.set(name, {
      weight: usual[at],
      tags: tagsFor(roles[at]),
      rotate,
      ...joints,
      image,
      data: { gltf: { layout } },
    });
  });
  if (addsEmpty) {
    const joints = socketOptions(grid, ONE_CELL, Array(sideCount).fill(OUTSIDE), hasVerges);
    const weight = EMPTY_WEIGHT * (rotate ? sideCount : 1);
    tiles.set(tiles.has("empty") ? "(empty)" : "empty", { weight, ...joints, color: "#00000000", data: { gltf: {} } });
  }
  checkKeys(weights, "weights", [...tiles.keys()]);
  for (const [name, weight] of Object.entries(weights))
    tiles.set(name, { ...tiles.get(name), weight: checkWeight(weight, name) });
  // Junctions side by side would grow into a carpet.
  const exclude: Exclusion[] =
    hasVerges && roles.includes("junction") && roles.includes("straight") ? [["junctions", "junctions"]] : [];
  return modelOfTileSet({ topology, tiles: Object.fromEntries(tiles), exclude });
}

/** Reads .glb or .gltf pieces as tiles, which may touch where their outlines and colours meet. */
export async function readKit(sources: readonly SourceFile[], files: Files, options: KitOptions): Promise<Model> {
  const { cellSize, rotate = true } = options;
  checkBoolean(rotate, "rotate");
  if (cellSize !== undefined && !(Number.isFinite(cellSize) && cellSize > 0))
    badInput(`cellSize must be a number above 0, not ${show(cellSize)}`);
  const place = placeOfAll(sources);
  const pieces = await readPieces(sources, files);
  const solid = pieces.filter(({ surface: { low, high } }) => low[0] < high[0] && low[1] < high[1]);
  if (solid.length === 0) fail(place, "there is no mesh to make a tile of");
  const grid = findGrid(
    solid.map(({ surface }) => surface),
    cellSize,
  );
  const tiles = tilesAmong(
    solid.flatMap((piece) => measure(piece, grid) ?? []),
    grid,
  );
  const reason = `a tile must fill cells of ${grid.cellSize}; if the kit's are another size, set the option "cellSize"`;
  if (tiles.length === 0) fail(place, reason);
  const kept = new Set(tiles.map(({ name }) => name));
  leaveOut(
    files,
    place,
    pieces.filter(({ name }) => !kept.has(name)),
    reason,
  );
  const areStrangers = findStrangers(tiles.map(({ profiles }) => profiles));
  const [strangers, joined] = [true, false].map((is) => tiles.filter((_, at) => areStrangers[at] === is));
  leaveOut(files, place, strangers, "no piece leads to them from the kit's ground; give them as a kit of their own");
  return within(place, () => modelOf(joined, grid, options));
}
