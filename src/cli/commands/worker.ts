import type { Command } from "commander";
import { runWorker } from "../../node/cluster/worker.js";
import { say } from "../terminal.js";
import { count } from "../values.js";

interface Flags {
  readonly redis: string;
  readonly workers?: number;
  readonly quiet?: boolean;
}

const EXAMPLES = `
Examples:
  tilewave worker --redis redis://:password@10.0.0.5:6379
  TILEWAVE_REDIS_PASSWORD=password tilewave worker --redis redis://10.0.0.5 --workers 16

It runs until it is stopped, which is safe at any time.`;

export function define(command: Command): void {
  command
    .requiredOption("--redis <url>", "the server that generate --redis uses")
    .option("--workers <count>", "threads (default: one a core, up to 8)", count)
    .option("-q, --quiet", "print no messages but errors")
    .addHelpText("after", EXAMPLES)
    .action(({ redis, workers, quiet }: Flags) => runWorker({ redis, workers, onMessage: quiet ? undefined : say }));
}
