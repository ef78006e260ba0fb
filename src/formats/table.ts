import type { Tile } from "../model/model.js";
import type { Format } from "./format.js";
import { PICTURE_EXTENSIONS } from "./pictures/names.js";

interface Row {
  /** What people call the first kind of file that it writes, if that is not its extension. */
  readonly label?: string;
  /** The extensions that it reads and writes, with spaces between them. */
  readonly reads?: string;
  readonly writes?: string;
  /** What it writes is one text, which can go to a terminal. */
  readonly prints?: boolean;
  /** A format's code is loaded when it is first needed, since a command needs only one or two. */
  load(): Promise<{ format: Format }>;
}

/** Where two formats read one extension, the first that `claims` a file gets it. A tile keeps what it needs of its format under the same key of `data`. */
const FORMATS: Record<string, Row> = {
  picture: { reads: PICTURE_EXTENSIONS, writes: "png", load: () => import("./sheet/format.js") },
  classic: { reads: "xml", load: () => import("./classic/format.js") },
  json: { reads: "json jsonc", writes: "json", prints: true, load: () => import("./json/format.js") },
  tiled: {
    label: "Tiled",
    reads: "tmx tmj tsx tsj xml json jsonc",
    writes: "tmx tmj",
    load: () => import("./tiled/format.js"),
  },
  ldtk: { label: "LDtk", reads: "ldtk ldtkl json", writes: "ldtk", load: () => import("./ldtk/format.js") },
  godot: { label: "Godot", reads: "tscn tres scn res", writes: "tscn", load: () => import("./godot/format.js") },
  vox: { label: "Vox", reads: "vox", writes: "vox", load: () => import("./vox/format.js") },
  gltf: { reads: "glb gltf", writes: "glb", load: () => import("./gltf/format.js") },
  text: { reads: "csv tsv txt", writes: "csv txt", prints: true, load: () => import("./text/format.js") },
};

type Use = "reads" | "writes";

const ROWS = Object.values(FORMATS);

const extensionsIn = (rows: readonly Row[], use: Use): string[] => [
  ...new Set(rows.flatMap((row) => row[use]?.split(" ") ?? [])),
];

export const READ_EXTENSIONS = extensionsIn(ROWS, "reads");
export const WRITTEN_EXTENSIONS = extensionsIn(ROWS, "writes");
export const PRINTED_EXTENSIONS = extensionsIn(
  ROWS.filter(({ prints }) => prints),
  "writes",
);

/** For a menu of the files that can be written. */
export const labelOfExtension = (extension: string): string =>
  ROWS.find(({ writes }) => writes?.split(" ")[0] === extension)?.label ?? extension.toUpperCase();

/** The first format with this extension that passes the test. */
export async function findFormat(
  use: Use,
  extension: string,
  test: (format: Format) => boolean = () => true,
): Promise<Format | undefined> {
  for (const row of ROWS.filter((each) => extensionsIn([each], use).includes(extension))) {
    const { format } = await row.load();
    if (test(format)) return format;
  }
}

/** The format that these tiles were read from, if they keep something of it. */
export async function formatOfTiles(tiles: readonly Tile[]): Promise<Format | undefined> {
  const key = Object.keys(FORMATS).find((each) => tiles.some(({ data }) => Object(data)[each]));
  return key === undefined ? undefined : (await FORMATS[key].load()).format;
}
