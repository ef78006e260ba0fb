// What runs in each worker. It gets a setup, and then answers one box after another.

import { useEveryConstraint } from "../constraints/kinds.js";
import { TilewaveError, type ErrorCode } from "../errors.js";
import type { Cells } from "../model/map.js";
import type { Model } from "../model/model.js";
import type { Box } from "../topology/geometry.js";
import type { WorldOptions } from "../world/options.js";
import { World, type WorldStats } from "../world/world.js";

export interface Setup {
  readonly model: Model;
  readonly options: WorldOptions;
}

export type Reply = {
  /** Since the worker started. */
  readonly stats: WorldStats;
} & ({ readonly cells: Cells; readonly kept: readonly Box[] } | { readonly code: ErrorCode; readonly message: string });

interface Port {
  onmessage: ((event: { data: Setup | Box }) => void) | null;
  postMessage(reply: Reply, transfer?: ArrayBufferLike[]): void;
}

/** Anything unexpected is left uncaught, so that the pool replaces the worker. */
export function serve(port: Port): void {
  useEveryConstraint();
  let world: World;
  port.onmessage = ({ data }) => {
    if ("model" in data) {
      world = new World(data.model, data.options);
      return;
    }
    try {
      const { cells, kept } = world.region(data);
      port.postMessage({ cells, kept, stats: world.stats }, [cells.buffer]);
    } catch (error) {
      if (!(error instanceof TilewaveError)) throw error;
      port.postMessage({ code: error.code, message: error.message, stats: world.stats });
    }
  };
}
