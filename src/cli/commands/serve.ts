import type { Command } from "commander";
import { tooLarge } from "../../arguments.js";
import { TilewaveError } from "../../errors.js";
import { isObject } from "../../formats/json/is-object.js";
import { checkNesting, parseJson } from "../../formats/json/parse.js";
import { joinText } from "../../formats/source.js";
import { absolute } from "../../node/load.js";
import { outcomeText } from "../outcome.js";
import { linesOf } from "../serve/lines.js";
import { Server } from "../serve/server.js";
import { print, say, shortPaths } from "../terminal.js";

const MOST_LINE_BYTES = 2 ** 24;

const HELP = `
Each line of stdin is a job, and gets one line of JSON on stdout. It ends when stdin does.

  {"model": "level.tmx", "width": 40, "height": 30, "seed": 7}
  {"model": "level.tmx", "output": "new.tmx", "id": "any value, which the answer repeats"}
  {"model": "example:terrain", "seed": 7, "region": {"x": -32, "y": 64, "width": 32, "height": 32}}`;

export function define(command: Command): void {
  command.addHelpText("after", HELP).action(serve);
}

/** A job is one line, so only a column can say where in it a fault lies. */
const withoutPlace = (message: string): string =>
  shortPaths(message)
    .replace(/^stdin(?::\d+(?::(\d+))?)?: /, (_, column) => (column ? `column ${column}: ` : ""))
    .replace(/^the file (?=has|must)/, "the job ");

async function serve(): Promise<void> {
  let server = new Server();
  async function answer(bytes: Buffer | undefined): Promise<Iterable<string>> {
    let id: unknown;
    try {
      if (!bytes) tooLarge(`a line has at most ${MOST_LINE_BYTES} bytes; put the model in a file`);
      const document = checkNesting(parseJson({ name: absolute("stdin"), bytes }));
      if (isObject(document.value)) id = document.value.id;
      return await server.answer(document);
    } catch (error) {
      if (error instanceof TilewaveError)
        return outcomeText({ id, status: "error", code: error.code, message: withoutPlace(error.message) });
      // This is a fault of the program, after which nothing that it has kept can be trusted.
      server = new Server();
      say(String((error as Error)?.stack ?? error));
      return outcomeText({ id, status: "error", code: "internal", message: String(error) });
    }
  }
  for await (const line of linesOf(process.stdin, MOST_LINE_BYTES))
    if (!line || line.toString().trim()) await print(joinText(await answer(line)));
}
