/**
 * Loads the command's own files with their compiled code kept between runs, which saves a third of a small run.
 * Node does that itself from version 22.1 on, so this file can go with the support for Node 20.
 */
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { Script } from "node:vm";

/** By the name of a file. V8 compares only the length of the source, so the text is kept too. */
type Compiled = Map<string, { source: string; code: Buffer }>;

function readCache(path: string): Compiled {
  try {
    return new Map(deserialize(readFileSync(path)));
  } catch {
    return new Map();
  }
}

/** `compile` takes a while, so it is called only where the cache can be written. */
function writeCache(path: string, compile: () => Compiled): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(join(path, ".."), { recursive: true });
    writeFileSync(draft, "");
    writeFileSync(draft, serialize(compile()));
    renameSync(draft, path);
  } catch {
    // The next run is slower, and no more.
  }
}

/** A `require` for the CommonJS files of a folder. */
export function cachingRequire(folder: string): (name: string) => unknown {
  // Within the package, it is as safe from other users as the code itself, and is removed with it.
  const path = join(folder, "../node_modules/.cache/tilewave.v8");
  const cache = readCache(path);
  const requirePackage = createRequire(join(folder, "/"));
  const modules = new Map<string, { exports: unknown; source: string; script: Script }>();
  let isStale = false;

  function require(name: string): unknown {
    if (!name.startsWith("./")) return requirePackage(name);
    if (!modules.has(name)) {
      const filename = join(folder, name);
      const source = `(function(exports,require,module,__filename){${readFileSync(filename, "utf8")}\n})`;
      const cachedData = cache.get(name)?.source === source ? cache.get(name)!.code : undefined;
      const module = { exports: {}, source, script: new Script(source, { filename, cachedData }) };
      isStale ||= module.script.cachedDataRejected !== false;
      modules.set(name, module);
      module.script.runInThisContext()(module.exports, require, module, filename);
    }
    return modules.get(name)!.exports;
  }

  function compile(): Compiled {
    for (const [name, { source, script }] of modules) cache.set(name, { source, code: script.createCachedData() });
    return new Map([...cache].filter(([name]) => existsSync(join(folder, name))));
  }
  // By then, the functions that ran are compiled too.
  process.on("exit", () => isStale && writeCache(path, compile));
  return require;
}
