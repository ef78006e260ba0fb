#!/usr/bin/env node
// This file is built as CommonJS by itself, and loads `program.ts` so that the compiled code is kept for later runs.
import Module, { createRequire } from "node:module";
import { cachingRequire } from "./code-cache.js";

const { enableCompileCache } = Module as { enableCompileCache?(): void };
enableCompileCache?.();
const leaveToNode = enableCompileCache || process.env.NODE_DISABLE_COMPILE_CACHE;
(leaveToNode ? createRequire(__filename) : cachingRequire(__dirname))("./program.cjs");
