import { TilewaveError } from "../../errors.js";
import { resolvePath, type SourceFile } from "../source.js";
import { readXml, type XmlNode } from "../xml.js";

/** One line of a classic `samples.xml`, with the defaults of the original program. */
export interface BatchEntry {
  readonly name: string;
  /** `file:line`. */
  readonly place: string;
  /** The sample or the tile set. */
  readonly path: string;
  readonly modelOptions: { n?: number; symmetry?: number; periodicInput?: boolean; ground?: boolean; subset?: string };
  readonly width: number;
  readonly height: number;
  readonly periodic: boolean;
  readonly order: "auto" | "fewest" | "scanline";
  readonly screenshots: number;
  /** The seed of the first screenshot. Each further one takes the next number. */
  readonly seed?: number;
  /** Stop after so many steps, and draw the unfinished map. */
  readonly limit?: number;
  /** In an unfinished map, draw the cells that nothing has narrowed yet in black. */
  readonly blackBackground: boolean;
  readonly textOutput: boolean;
}

/** An entry that cannot be read does not keep the others from running. */
export interface BrokenEntry {
  readonly name: string;
  readonly place: string;
  readonly error: TilewaveError;
}

const MAX_SCREENSHOTS = 10_000;
// prettier-ignore
const ATTRIBUTES = [
  "name", "size", "width", "height", "periodic", "heuristic", "screenshots", "seed", "limit", "blackBackground",
  "textOutput", "N", "symmetry", "periodicInput", "ground", "subset",
];
const ORDERS = { Entropy: "auto", MRV: "fewest", Scanline: "scanline" } as const;

/** The original writes "none" as a negative number. */
function optionalCount(entry: XmlNode, attribute: string): number | undefined {
  const value = entry.integer(attribute, -1);
  return value < 0 ? undefined : value;
}

function readEntry(file: string, entry: XmlNode): BatchEntry {
  const overlapping = entry.name === "overlapping";
  if (!overlapping && entry.name !== "simpletiled") {
    entry.fail(`expected <overlapping> or <simpletiled>, not <${entry.name}>`);
  }
  entry.refuseMisspelt(ATTRIBUTES);
  const name = entry.string("name");
  const size = entry.integer("size", overlapping ? 48 : 24, 1);
  return {
    name,
    place: entry.place,
    path: resolvePath(file, overlapping ? `samples/${name}.png` : `tilesets/${name}.xml`),
    modelOptions: overlapping
      ? {
          n: entry.integer("N", 3, 1),
          symmetry: entry.integer("symmetry", 8, 1, 8),
          periodicInput: entry.boolean("periodicInput", true),
          // Early versions of the format give the number of the ground pattern, or 0 for none.
          ground: /^-?\d+$/.test(entry.string("ground", ""))
            ? entry.integer("ground") !== 0
            : entry.boolean("ground", false),
        }
      : { subset: entry.has("subset") ? entry.string("subset") : undefined },
    width: entry.integer("width", size, 1),
    height: entry.integer("height", size, 1),
    periodic: entry.boolean("periodic", false),
    order: ORDERS[entry.keyword("heuristic", ["Entropy", "MRV", "Scanline"], "Entropy")],
    screenshots: entry.integer("screenshots", 2, 0, MAX_SCREENSHOTS),
    seed: optionalCount(entry, "seed"),
    limit: optionalCount(entry, "limit"),
    blackBackground: entry.boolean("blackBackground", false),
    textOutput: entry.boolean("textOutput", false),
  };
}

const MAX_ENTRIES = 10_000;

export function readClassicSamples(file: SourceFile): (BatchEntry | BrokenEntry)[] {
  const root = readXml(file, "samples");
  const entries = root.children();
  if (entries.length === 0) root.fail("<samples> has no entries");
  if (entries.length > MAX_ENTRIES) root.fail(`there are more entries than the limit of ${MAX_ENTRIES}`, "too-large");
  return entries.map((entry) => {
    try {
      return readEntry(file.name, entry);
    } catch (error) {
      if (!(error instanceof TilewaveError)) throw error;
      return { name: entry.raw("name") ?? "", place: entry.place, error };
    }
  });
}
