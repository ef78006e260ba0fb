#!/usr/bin/env node
import Module from "node:module";

// From version 22.1 on, Node can keep the compiled code of what is loaded next, which shortens every later start.
(Module as { enableCompileCache?(): void }).enableCompileCache?.();
void import("./program.js");
