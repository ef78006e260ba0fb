// Public files to measure and test against. They are not part of the project; TILEWAVE_CORPUS names their folder.
import { resolve } from "node:path";

/** Undefined without a corpus. */
export const CORPUS = process.env.TILEWAVE_CORPUS ? resolve(process.env.TILEWAVE_CORPUS) : undefined;
