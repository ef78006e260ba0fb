import { instantiateSync } from "@assemblyscript/loader";
import bytes from "../../build/kernel.wasm";
import { badInput, show } from "../arguments.js";
import type { Exports, Host } from "./exports.js";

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
