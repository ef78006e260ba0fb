import type { Command } from "commander";
import { examples } from "../../gallery/index.js";
import { print, printJson } from "../terminal.js";

export function define(command: Command): void {
  command.option("--json", "print the list as JSON").action(async ({ json }: { json?: boolean }) => {
    const list = Object.entries(examples).map(([name, { kind, description }]) => ({
      input: `example:${name}`,
      kind,
      description,
    }));
    const width = Math.max(...list.map(({ input }) => input.length));
    if (json) printJson(list);
    else await print(list.map(({ input, description }) => `${input.padEnd(width)}  ${description}\n`));
  });
}
