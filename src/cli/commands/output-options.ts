/** The options that say how a map is written, for every command that writes one. */
import type { Command } from "commander";
import { findFormat, PRINTED_EXTENSIONS, WRITTEN_EXTENSIONS } from "../../formats/table.js";
import type { MapData, Seed } from "../../index.js";
import { diskFiles } from "../../node/disk.js";
import type { SaveOptions } from "../../node/save.js";
import { print } from "../terminal.js";
import { choice, count, each } from "../values.js";

export interface OutputFlags extends Pick<SaveOptions, "scale" | "view" | "tilesets"> {
  readonly output?: string[];
  readonly format?: string;
}

export const USUAL_FORMAT = "txt";

/** `extensions` are those that the command writes besides the formats of maps. */
export const addOutputOptions = (command: Command, ...extensions: string[]): Command =>
  command
    .option(
      "-o, --output <file>",
      `.${[...WRITTEN_EXTENSIONS, ...extensions].join(" .")}; may be repeated (default: text on stdout)`,
      each(String),
    )
    .addOption(
      choice("--format <format>", "what goes to stdout when there is no -o", PRINTED_EXTENSIONS).conflicts([
        "output",
        "json",
        "placements",
      ]),
    )
    .option("--scale <times>", "enlarge pictures", count)
    .addOption(choice("--view <view>", "how a picture shows the map", ["top", "isometric"]))
    .addOption(
      choice("--tilesets <how>", "embed Tiled's tile set files, or refer to them (default: .tmj embeds, .tmx refers)", [
        "embed",
        "refer",
      ]),
    );

/** What is printed goes to another program, so it may be larger than a file that we can read. */
export async function printMap(map: MapData, seed: Seed, { format = USUAL_FORMAT }: OutputFlags): Promise<void> {
  const writer = await findFormat("writes", format);
  await print((await writer!.write!(format, map, diskFiles(), { seed })).chunks);
}
