// Preloaded into a command, it stops the process just before the first call of the file system that matches
// SUSPEND_BEFORE. A call is written as its name and its paths, with spaces between.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

let pattern = new RegExp(process.env.SUSPEND_BEFORE);

function intercept(owner, name) {
  const original = owner[name];
  owner[name] = (...args) => {
    if (pattern?.test([name, ...args.filter((arg) => typeof arg === "string" && arg.includes("/"))].join(" "))) {
      pattern = undefined;
      fs.writeSync(2, "suspended\n");
      process.kill(process.pid, "SIGSTOP");
    }
    return original(...args);
  };
}

for (const name of ["mkdir", "open", "rename", "rm", "writeFile"]) intercept(fs.promises, name);
intercept(fs, "renameSync");
syncBuiltinESMExports();
