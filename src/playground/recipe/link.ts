// A recipe as the fragment of an address, which browsers send to no server.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as z from "zod/mini";
import { version } from "../../../package.json";
import { examples, type ExampleName } from "../../gallery/index.js";
import { MAX_CELLS, MAX_DRAWING_SIDE, recipeFor, type FileSource, type Recipe } from "./recipe.js";

/** Chromium drops addresses of twice this length. */
const MAX_LINK = 1_000_000;
const MAX_UNPACKED = 16 * 2 ** 20;
/** In cells. Further out, a number no longer tells one pixel from the next. */
const MAX_TRAVEL = 1e12;
/** The parameter `f`. A link without it is of format 1, in which a map without a size had other usual ones. */
const FORMAT = "2";

const toBase64 = (bytes: Uint8Array | Uint8ClampedArray): string => btoa(strFromU8(new Uint8Array(bytes), true));
const fromBase64 = (text: string): Uint8Array => strToU8(atob(text), true);

const bytes = z.pipe(z.string(), z.transform(fromBase64));
const side = z.int().check(z.minimum(1), z.maximum(MAX_DRAWING_SIDE));
const place = { x: z.int(), y: z.int() };
const pins = z.array(z.object({ name: z.string(), ...place }));
const area = z.object({ ...place, width: z.int(), height: z.int() });
const point = z.object(place);
const words = z.array(z.string());
const end = z.union([point, z.string()]);
const journey = z.object({
  from: end,
  to: end,
  solid: words,
  deadly: z.optional(words),
  ladders: z.optional(words),
  visits: z.optional(words),
  locks: z.optional(z.array(z.object({ key: z.string(), door: z.string() }))),
  traps: z.optional(z.boolean()),
  jump: z.int(),
  minSteps: z.int(),
});
const roads = z.object({ paths: words, stop: z.string(), places: z.array(point) });
const rowsOf = <Cell extends z.ZodMiniType>(cell: Cell): z.ZodMiniArray<z.ZodMiniArray<Cell>> =>
  z.array(z.array(cell).check(z.minLength(1))).check(z.minLength(1));
const part = z.optional(z.object({ ...place, z: z.int() }));
const nevers = z.array(rowsOf(z.object({ name: z.string(), rotation: z.number(), flipped: z.boolean(), part })));
const stroke = z
  .object({
    width: z.int().check(z.minimum(1)),
    height: z.int().check(z.minimum(1)),
    cells: z.array(point),
    word: z.string(),
  })
  .check(z.refine(({ width, height }) => width * height <= MAX_CELLS));
/** Version 0.1.0 gave every edit both pins and an area. The area of a pin only made room on that version's map. */
const edit = z.union([
  z.object({ pins: pins.check(z.minLength(1)) }),
  z.object({ area }),
  z.object({ stroke }),
  z.object({ vary: z.number() }),
  z.object({ nevers }),
  z.object({ journey: z.nullable(journey) }),
  z.object({ roads: z.nullable(roads) }),
]);
const fileSource = z.object({
  kind: z.literal("files"),
  paths: z.array(z.string()).check(z.minLength(1)),
  files: z.array(z.object({ name: z.string(), bytes })),
});
const sample = z
  .object({ width: side, height: side, data: bytes })
  .check(z.refine(({ width, height, data }) => data.length === width * height * 4));
const reading = z.strictObject({
  model: z.enum(["learned", "overlapping", "tiled"]),
  novelty: z.number(),
  n: z.int(),
  symmetry: z.int(),
  periodicInput: z.boolean(),
  ground: z.boolean(),
  tileSize: z.union([z.int(), z.object({ width: z.int(), height: z.int() })]),
  margin: z.int(),
  spacing: z.int(),
  rotate: z.boolean(),
  tolerance: z.number(),
  subset: z.string(),
  wangSet: z.string(),
  images: z.boolean(),
  upright: z.boolean(),
  frame: z.boolean(),
  window: z.int(),
  rooms: z.literal(false),
  once: z.literal(false),
  onePiece: z.literal(false),
  ties: z.boolean(),
});

/** What is too long to be a parameter of its own. */
const packed = z.partial(
  z.object({
    source: z.union([z.object({ kind: z.literal("drawing"), sample }), fileSource]),
    reading: z.partial(reading),
    shares: z.array(z.object({ word: z.string(), fraction: z.number(), featureSize: z.number() })),
    sketch: rowsOf(z.string()),
    pins,
    nevers,
    journey,
    roads,
    edits: z.array(edit),
    worldEdits: z.array(pins),
  }),
);

const parameters = z.partial(
  z.object({
    example: z.enum(Object.keys(examples) as ExampleName[]),
    seed: z.string(),
    width: z.coerce.number(),
    height: z.coerce.number(),
    periodic: z.stringbool(),
  }),
);

const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (ArrayBuffer.isView(part) ? toBase64(part as Uint8Array) : part));

/** With `kept`, the link names files that this browser keeps under that key, and does not hold them. */
export function writeLink(recipe: Recipe, kept?: string): URLSearchParams {
  const { source, settings } = recipe;
  const link = new URLSearchParams(source.kind === "example" ? { example: source.name } : kept ? { kept } : {});
  for (const [key, value] of Object.entries(settings)) if (value !== undefined) link.set(key, String(value));
  const usual = recipeFor(source);
  const differs = (key: keyof Recipe): boolean =>
    key === "source" ? source.kind !== "example" && !kept : toJson(recipe[key]) !== toJson(usual[key]);
  const keys = (Object.keys(packed.shape) as (keyof Recipe)[]).filter(differs);
  const rest = toJson(Object.fromEntries(keys.map((key) => [key, recipe[key]])));
  const data = rest === "{}" || rest.length > MAX_UNPACKED ? "" : toBase64(deflateSync(strToU8(rest)));
  if (rest.length > MAX_UNPACKED || data.length > MAX_LINK) throw new Error("These files are too large for a link.");
  if (data) link.set("data", data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  if (!recipe.hasFormerSize) link.set("f", FORMAT);
  link.set("v", version);
  return link;
}

function unpack(data: string): unknown {
  const compressed = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
  return JSON.parse(strFromU8(inflateSync(compressed, { out: new Uint8Array(MAX_UNPACKED) })));
}

/** Undefined if the link holds no map. Only shapes are checked here; the library checks the values. */
export function readLink(link: URLSearchParams, keptFiles?: FileSource): Recipe | undefined {
  if (!link.has("example") && !link.has("data") && !keptFiles) return undefined;
  try {
    const { example, ...settings } = parameters.parse(Object.fromEntries(link));
    const rest = packed.parse(link.has("data") ? unpack(link.get("data")!) : {});
    const source = keptFiles ?? rest.source ?? { kind: "example", name: z.string().parse(example) as ExampleName };
    const hasFormerSize = source.kind !== "example" && !link.has("f");
    return { ...recipeFor(source), ...rest, settings, hasFormerSize };
  } catch (cause) {
    throw new Error("This link is damaged or cut short, so it cannot be opened.", { cause });
  }
}

/** The version of tilewave that made a link, if that is not this one. */
export const otherVersionOf = (link: URLSearchParams): string | undefined =>
  link.has("v") && link.get("v") !== version ? link.get("v")! : undefined;

/** What `tilewave play` sends. */
export const readServedInput = (json: unknown): FileSource => fileSource.parse(json);

/** Where the endless world is seen from: the cell in the middle, and CSS pixels for each pixel of the art. */
export interface Outlook {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

export const writeOutlook = ({ x, y, zoom }: Outlook): string =>
  [x, y, zoom].map((value) => Number(value.toFixed(3))).join("_");

export function readOutlook(text: string | null): Outlook | undefined {
  const [x, y, zoom] = (text ?? "").split("_").map(Number);
  return Math.abs(x) + Math.abs(y) < MAX_TRAVEL && zoom > 0 ? { x, y, zoom } : undefined;
}
