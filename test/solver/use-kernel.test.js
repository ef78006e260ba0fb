import { readFileSync } from "node:fs";
import { solve, useKernel } from "tilewave";
import { expect, onTestFinished, test } from "vitest";
import { expectValid } from "../support/checker.js";
import { shore } from "../support/models.js";

// This must be the first solve of its process, so it has a file to itself.
test("with a precompiled module, nothing is compiled from bytes", () => {
  useKernel(new WebAssembly.Module(readFileSync(new URL("../../build/kernel.wasm", import.meta.url))));
  const forbidding = new Proxy(WebAssembly.Module, { construct: () => expect.unreachable("compiled from bytes") });
  const { Module } = WebAssembly;
  WebAssembly.Module = forbidding;
  onTestFinished(() => void (WebAssembly.Module = Module));
  const options = { width: 9, height: 9, seed: 1 };
  expectValid(shore, solve(shore, options), options);
});
