/** The options that say how a map is written, for every command that writes one. */
import type { Command } from "commander";
import { PRINTED_EXTENSIONS, WRITTEN_EXTENSIONS } from "../../formats/table.js";
import { writeMap } from "../../formats/write.js";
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

export const printMap = async (map: MapData, seed: Seed, { format = USUAL_FORMAT }: OutputFlags): Promise<void> =>
  print((await writeMap(format, map, diskFiles(), { seed }))!.chunks);
