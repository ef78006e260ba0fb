import { instantiateSync } from "@assemblyscript/loader";
import bytes from "../../build/kernel.wasm";
import { badInput, show } from "../arguments.js";
import type { BoardExports } from "./board.js";

interface Global {
  readonly value: number;
}

/** The exports of assembly/index.ts, which documents them. */
export interface Exports extends BoardExports {
  readonly memory: WebAssembly.Memory;
  allocate(bytes: number): number;

  beginRules(patterns: number, sides: number, classes: number, allowed: number): void;
  loadWeights(weights: number): void;
  loadSide(side: number, opposite: number, classes: number, classOf: number, starts: number, allowed: number): void;
  endRules(ranking: number): void;
  readonly STEPS: Global;
  readonly spareSet: Global;

  createWave(width: number, rows: number, depth: number): void;
  linkGrid(wraps: number, square: boolean, northward: boolean): void;
  linkGraph(starts: number, edges: number): void;
  readonly firstCell: Global;
  readonly pitch: Global;

  beginRows(from: number, to: number): void;
  openRows(from: number, to: number): void;
  restrict(cell: number, length: number, allowed: number): void;
  pinRows(from: number, to: number, source: number): void;
  cut(cell: number, length: number): void;
  sweepRows(from: number, to: number): void;
  sweptRows(): number;
  readRows(from: number, to: number, target: number): void;
  scroll(rows: number): void;

  seedRandom(low: number, high: number): void;
  beginSearch(undos: number, holeLevel: number, observe: boolean, hostWeighs: boolean): void;
  beginStrategy(
    window: number,
    adapt: boolean,
    westward: boolean,
    eager: boolean,
    roomSteps: number,
    patience: number,
  ): void;
  run(maxDecisions: number, maxWork: number): number;
  forgetChoices(): void;

  readonly options: Global;
  readonly shares: Global;

  readonly decisions: Global;
  readonly contradictions: Global;
  readonly repairs: Global;
  readonly tallyUpdates: Global;
  readonly trouble: Global;
}

/** The imports of assembly/constraints. */
export type Host = {
  review(places: number, count: number): number;
  weigh(cell: number, count: number): void;
};

let compiled: WebAssembly.Module | undefined;

/** For hosts that forbid compiling from bytes: pass `tilewave/kernel.wasm` as a module before the first solve. */
export function useKernel(module: WebAssembly.Module): void {
  if (!(module instanceof WebAssembly.Module)) badInput(`useKernel needs a WebAssembly.Module, not ${show(module)}`);
  compiled = module;
}

export function instantiate(host: Host): Exports {
  compiled ??= new WebAssembly.Module(bytes);
  return instantiateSync(compiled, { host }).instance.exports as unknown as Exports;
}
