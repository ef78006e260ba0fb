import { describe } from "vitest";
import { gitUrl, useInstall } from "./install.js";
import { testUses } from "./uses.js";

// It needs the registry and a whole build, so only CI runs it.
describe.runIf(process.env.CI)("installed from a git URL", () => testUses(useInstall(gitUrl)));
