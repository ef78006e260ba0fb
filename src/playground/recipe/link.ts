// A recipe as the fragment of an address, which browsers send to no server.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as z from "zod/mini";
import { version } from "../../../package.json";
import { examples, type ExampleName } from "../../gallery/index.js";
import { MAX_DRAWING_SIDE, recipeFor, type FileSource, type Recipe } from "./recipe.js";

/** Chromium drops addresses of twice this length. */
const MAX_LINK = 1_000_000;
const MAX_UNPACKED = 16 * 2 ** 20;

const toBase64 = (bytes: Uint8Array | Uint8ClampedArray): string => btoa(strFromU8(new Uint8Array(bytes), true));
const fromBase64 = (text: string): Uint8Array => strToU8(atob(text), true);

const bytes = z.pipe(z.string(), z.transform(fromBase64));
const side = z.int().check(z.minimum(1), z.maximum(MAX_DRAWING_SIDE));
const pins = z.array(z.object({ name: z.string(), x: z.int(), y: z.int() }));
const area = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() });
const fileSource = z.object({
  kind: z.literal("files"),
  paths: z.array(z.string()).check(z.minLength(1)),
  files: z.array(z.object({ name: z.string(), bytes })),
});
const sample = z
  .object({ width: side, height: side, data: bytes })
  .check(z.refine(({ width, height, data }) => data.length === width * height * 4));
const reading = { novelty: z.number(), n: z.int(), symmetry: z.int(), tileSize: z.int(), subset: z.string() };

/** What is too long to be a parameter of its own. */
const packed = z.partial(
  z.object({
    source: z.union([z.object({ kind: z.literal("drawing"), sample }), fileSource]),
    reading: z.partial(z.strictObject({ ...reading, periodicInput: z.boolean(), ground: z.boolean() })),
    pins,
    edits: z.array(z.object({ area, pins })),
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

export function writeLink({ source, reading, settings, pins, edits }: Recipe): URLSearchParams {
  const link = new URLSearchParams(source.kind === "example" ? { example: source.name } : {});
  for (const [key, value] of Object.entries(settings)) if (value !== undefined) link.set(key, String(value));
  const rest = toJson({
    source: source.kind === "example" ? undefined : source,
    reading: toJson(reading) === toJson(recipeFor(source).reading) ? undefined : reading,
    pins: pins.length > 0 ? pins : undefined,
    edits: edits.length > 0 ? edits : undefined,
  });
  const data = rest === "{}" || rest.length > MAX_UNPACKED ? "" : toBase64(deflateSync(strToU8(rest)));
  if (rest.length > MAX_UNPACKED || data.length > MAX_LINK) throw new Error("These files are too large for a link.");
  if (data) link.set("data", data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  link.set("v", version);
  return link;
}

function unpack(data: string): unknown {
  const compressed = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
  return JSON.parse(strFromU8(inflateSync(compressed, { out: new Uint8Array(MAX_UNPACKED) })));
}

/** Undefined if the link holds no map. Only shapes are checked here; the library checks the values. */
export function readLink(link: URLSearchParams): Recipe | undefined {
  if (!link.has("example") && !link.has("data")) return undefined;
  try {
    const { example, ...settings } = parameters.parse(Object.fromEntries(link));
    const rest = packed.parse(link.has("data") ? unpack(link.get("data")!) : {});
    const source = rest.source ?? { kind: "example", name: z.string().parse(example) as ExampleName };
    return { ...recipeFor(source), ...rest, settings };
  } catch (cause) {
    throw new Error("This link is damaged or cut short, so it cannot be opened.", { cause });
  }
}

/** The version of tilewave that made a link, if that is not this one. */
export const otherVersionOf = (link: URLSearchParams): string | undefined =>
  link.has("v") && link.get("v") !== version ? link.get("v")! : undefined;

/** What `tilewave play` sends. */
export const readServedInput = (json: unknown): FileSource => fileSource.parse(json);
