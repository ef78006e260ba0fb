// What runs in each worker, and the protocol. It gets the setup of each client once, and then answers one job after another.

import { useEveryConstraint } from "../constraints/kinds.js";
import { TilewaveError, type ErrorCode } from "../errors.js";
import type { Cells } from "../model/map.js";
import type { Model } from "../model/model.js";
import { readSpec, type SolveOptions } from "../solver/options.js";
import { solvePart, type PartDone, type PartJob } from "../solver/parts/solve-part.js";
import { wholeOf } from "../solver/parts/whole.js";
import { finish } from "../task.js";
import type { Box } from "../topology/geometry.js";
import type { WorldOptions } from "../world/options.js";
import { World, type WorldStats } from "../world/world.js";

export type Setup = { readonly model: Model } & ({ readonly world: WorldOptions } | { readonly map: SolveOptions });

/** With neither a setup nor a job, the client has left. */
export type Message = { readonly client: number } & (Setup | { readonly job?: unknown });

export interface Refusal {
  readonly code: ErrorCode;
  readonly message: string;
}

/** The answer to a box of a world, with what it added to the world's counts. */
export type RegionDone = { readonly stats: WorldStats } & (
  { readonly cells: Cells; readonly kept: readonly Box[] } | Refusal
);

interface Port {
  onmessage: ((event: { data: Message }) => void) | null;
  postMessage(reply: unknown, transfer?: ArrayBufferLike[]): void;
}

/** Anything unexpected is left uncaught, so that the worker is replaced. */
function orRefusal<Value>(work: () => Value): Value | Refusal {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof TilewaveError)) throw error;
    return { code: error.code, message: error.message };
  }
}

function serveWorld(port: Port, model: Model, options: WorldOptions): (box: Box) => void {
  const world = new World(model, options);
  const told = { blocks: 0, split: 0, kept: 0 };
  return (box) => {
    const made = orRefusal(() => {
      const { cells, kept } = world.region(box);
      return { cells, kept };
    });
    const stats = { ...world.stats };
    for (const key of ["blocks", "split", "kept"] as const) told[key] += stats[key] -= told[key];
    port.postMessage({ ...made, stats } satisfies RegionDone, "cells" in made ? [made.cells.buffer] : []);
  };
}

function serveMap(port: Port, model: Model, options: SolveOptions): (job: PartJob) => void {
  const whole = wholeOf(readSpec(model, options))!;
  finish(whole.translation.calibrate());
  return (job) => {
    const done: PartDone | Refusal = orRefusal(() => solvePart(whole, job));
    const found = "found" in done && done.found;
    port.postMessage(done, found ? [found.finished.buffer, found.cells.buffer] : []);
  };
}

export function serve(port: Port): void {
  useEveryConstraint();
  const clients = new Map<number, (job: never) => void>();
  port.onmessage = ({ data }) => {
    if ("world" in data) clients.set(data.client, serveWorld(port, data.model, data.world));
    else if ("map" in data) clients.set(data.client, serveMap(port, data.model, data.map));
    else if (data.job) clients.get(data.client)!(data.job as never);
    else clients.delete(data.client);
  };
}
