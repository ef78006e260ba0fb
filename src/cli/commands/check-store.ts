/** `check NAME.zarr`. */
import { badInput } from "../../arguments.js";
import { showSize } from "../../topology/geometry.js";
import { openStore } from "../../node/store/store.js";
import { shownSize } from "../solve-options.js";
import { counted, EXIT, print, printable, printJson, shortPaths, withProgress } from "../terminal.js";

const MOST_SHOWN = 20;

export async function check(inputs: string[], { json, ...flags }: { json?: boolean }): Promise<void> {
  // Commander sets `images` and `ties` to true unless they are turned off.
  if (inputs.length > 1 || Object.entries(flags).some(([flag, value]) => !["images", "ties"].includes(flag) || !value))
    badInput("a store is checked by itself, against its own rules; the only option is --json");
  const store = await openStore(inputs[0]);
  const outcome = await withProgress("checking", (onProgress) => store.check({ onProgress }));
  const { valid, chunks, unreadable, broken, problems } = outcome;
  if (!valid) process.exitCode = EXIT.noMap;
  if (json) return printJson(outcome);
  const verdict = valid
    ? "complete, and every rule holds"
    : `${counted(unreadable, "chunk")} missing or damaged, ${counted(broken, "rule")} broken`;
  const lines = [
    ...problems.slice(0, MOST_SHOWN).map(({ message }) => shortPaths(message)),
    `${showSize(shownSize(store))} in ${counted(chunks, "chunk")}, seed ${store.seed}: ${verdict}\n`,
  ];
  await print([printable(lines.join("\n"))]);
}
