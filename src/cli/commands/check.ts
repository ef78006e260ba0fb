import type { Command } from "commander";
import { writeRules } from "../../formats/json/write-rules.js";
import { analyze, lessonsOf, type Model } from "../../index.js";
import { indexWords, showNames, tagsOf } from "../../model/tags.js";
import { absolute, inputsOf } from "../../node/load.js";
import { checkFormat, planImage, planOutput } from "../../node/save.js";
import { writeWhole } from "../../node/write-whole.js";
import { judgeModel } from "../../solver/warnings.js";
import { contactSheet } from "../contact-sheet.js";
import { addModelOptions, describeModel, flagOf, type ModelFlags } from "../input.js";
import { describeLikeness, inFlags } from "../likeness.js";
import { openJobFor } from "../pictures.js";
import { isStore } from "../store-options.js";
import { EXIT, print, printable, printJson, say } from "../terminal.js";
import { count, each } from "../values.js";

interface Flags extends ModelFlags {
  readonly output?: string[];
  readonly depth?: number;
  readonly json?: boolean;
}

const EXAMPLES = `
It lists what was learned of a sample and the tags, names the tiles that cannot appear freely, and says whether the rules can fill maps of any size.
The exit status is 1 if they cannot.
For a sample it also measures a few maps: how like it they are, and how much is copied.

Examples:
  tilewave check tiles.json
  tilewave check tilesets/Castle.xml -o sheet.png
  tilewave check level.tmx -o rules.json
  tilewave check world.zarr`;

export function define(command: Command): void {
  addModelOptions(command)
    .option("--depth <layers>", "the depth at which a 3D model is judged (default: 8)", count)
    .optionsGroup("Output:")
    .option(
      "-o, --output <file>",
      ".png for a contact sheet of the tiles and their neighbours, .json for the rules; may be repeated",
      each(String),
    )
    .option("--json", "print the findings as JSON")
    .addHelpText("after", EXAMPLES)
    .action(check);
}

function namesByTag({ tiles }: Model): [string, string[]][] {
  const indexes = indexWords(tiles);
  return tagsOf(tiles).map((tag) => [tag, [...new Set(indexes.get(tag)!.map((tile) => tiles[tile].name))]]);
}

async function check(inputs: string[], flags: Flags): Promise<void> {
  if (inputs.some(isStore)) return (await import("./check-store.js")).check(inputs, flags);
  const { output = [] } = flags;
  const paths = [...new Set(output.map(absolute))];
  const formats = paths.map((path) => checkFormat(path, ["png", "json"]));
  const { model, warnings: ofReading = [] } = await openJobFor(formats, inputs, flags);
  const { findings, plane, messages } = analyze(model, { depth: flags.depth });
  const tags = namesByTag(model);
  const lessons = lessonsOf(model);
  const found = lessons.map(({ option, message }) => `found (${flagOf(option, option !== "ties")}): ${message}`);
  const lines = [
    describeModel(model),
    ...found,
    ...tags.map(([tag, names]) => `tag "${tag}": ${showNames(names)}`),
    ...messages,
  ];
  const { likeness, warnings: ofMaps } = judgeModel(model);
  const warnings = [...ofReading, ...ofMaps.map(inFlags)];
  if (likeness) lines.push(describeLikeness(likeness));
  lines.push(...warnings.map((warning) => `warning: ${warning}`));
  const files = paths.flatMap((path, index) =>
    formats[index] === "png"
      ? planImage(path, contactSheet(model))
      : planOutput(path, writeRules(model, { name: path })),
  );
  await writeWhole(files, inputsOf(model.tiles));
  if (flags.json)
    printJson({
      kind: model.kind,
      tiles: model.tiles.length,
      lessons,
      tags: Object.fromEntries(tags),
      findings,
      plane,
      likeness,
      warnings,
      outputs: output,
    });
  else await print(lines.map((line) => `${printable(line)}\n`));
  for (const { path } of files) say(`wrote ${path}`);
  if (plane.fillable === "no") process.exitCode = EXIT.noMap;
}
