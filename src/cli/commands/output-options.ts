/** The options that say how a map is written, for every command that writes one. */
import type { Command } from "commander";
import { TILESET_CHOICES } from "../../formats/tiled/write.js";
import type { SaveOptions } from "../../node/save.js";
import { choice, count } from "../values.js";

export type OutputFlags = Pick<SaveOptions, "scale" | "view" | "tilesets">;

export const addOutputOptions = (command: Command): Command =>
  command
    .option("--scale <times>", "enlarge pictures", count)
    .addOption(choice("--view <view>", "how a picture shows the map", ["top", "isometric"]))
    .addOption(
      choice(
        "--tilesets <how>",
        "embed Tiled's tile set files, or refer to them (default: .tmj embeds, .tmx refers)",
        TILESET_CHOICES,
      ),
    );
