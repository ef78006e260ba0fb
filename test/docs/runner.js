// A child process that imports one module after another, each in its folder, and answers with any error.
import { pathToFileURL } from "node:url";

process.on("disconnect", () => process.exit());
process.on("message", async ({ file, folder }) => {
  try {
    process.chdir(folder);
    await import(pathToFileURL(file));
    // A rejection that the block did not await ends the process within this turn, and so counts against it.
    setImmediate(() => process.send({}));
  } catch (error) {
    process.send({ error: error?.stack ?? String(error) });
  }
});
