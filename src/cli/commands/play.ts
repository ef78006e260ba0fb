import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, relative, sep } from "node:path";
import type { Command } from "commander";
import { badInput, checkInteger } from "../../arguments.js";
import { TilewaveError } from "../../errors.js";
import { decodePicture } from "../../formats/pictures/decode.js";
import { PICTURE_ENDING } from "../../formats/pictures/names.js";
import { readJob } from "../../formats/read.js";
import type { Files } from "../../formats/source.js";
import { diskFiles } from "../../node/disk.js";
import { absolute } from "../../node/load.js";
import { openJob } from "../input.js";
import { print, say } from "../terminal.js";
import { count } from "../values.js";

const LOOPBACK = "127.0.0.1";
/** A browser keeps work for each port apart, so every run tries the same one first. */
const USUAL_PORT = 8453;
/** Beside the built command line. */
const PAGE = new URL("playground/", import.meta.url);

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** All that is served. No path from a request ever reaches the disk. */
type Routes = Map<string, () => Promise<Buffer | string>>;

export function define(command: Command): void {
  command
    .argument("[input...]", "a sample, a tile set, a job or example:NAME; or several samples")
    .option("-p, --port <number>", `the port to listen on (default: ${USUAL_PORT}, or else any free one)`, count)
    .action(play);
}

/** The inputs and whatever they refer to, as they are on the disk now. The page reports what is wrong with them. */
async function gather(paths: readonly string[]): Promise<string> {
  const found = new Map<string, string>();
  async function read(name: string): Promise<Uint8Array> {
    const bytes = await diskFiles().read(name);
    found.set(name, Buffer.from(bytes).toString("base64"));
    return bytes;
  }
  const referred = new Set<string>();
  const image: Files["image"] = async (name) => decodePicture({ name, bytes: await read(name) });
  function skipRefusal(error: unknown): void {
    if (!(error instanceof TilewaveError)) throw error;
  }
  await readJob(paths, { read, image, protect: (path) => referred.add(path) }).catch(skipRefusal);
  // The page also draws what no reader looks at, such as the objects of a Tiled map.
  for (const path of referred) if (PICTURE_ENDING.test(path) && !found.has(path)) await read(path).catch(skipRefusal);
  return JSON.stringify({ kind: "files", paths, files: Array.from(found, ([name, bytes]) => ({ name, bytes })) });
}

/** Returns the end of the address that opens the input. */
async function addInput(routes: Routes, inputs: readonly string[]): Promise<string> {
  if (inputs.length === 0) return "";
  if (inputs.some((input) => /^example:/i.test(input))) {
    await openJob(inputs, {});
    return `#${inputs[0].toLowerCase().replace(":", "=")}`;
  }
  // Links hold these paths, so they should not tell where the user's folders are.
  const paths = inputs.map((input) => relative(".", absolute(input)).replaceAll(sep, "/") || ".");
  for (const path of paths) await diskFiles().read(path);
  routes.set("/input.json", () => gather(paths));
  return "?input";
}

async function respond(
  routes: Routes,
  { headers, method, url = "" }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  // Another site can point a name of its own at this machine, and would then be allowed to read the input.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? "")) return void response.writeHead(403).end();
  if (method !== "GET" && method !== "HEAD") return void response.writeHead(405, { allow: "GET, HEAD" }).end();
  const path = url.split("?")[0].replace(/^\/$/, "/index.html");
  const body = await routes.get(path)?.();
  if (body === undefined) return void response.writeHead(404).end();
  const safety = { "x-content-type-options": "nosniff", "cross-origin-resource-policy": "same-origin" };
  response.writeHead(200, { "content-type": TYPES[extname(path)], "cache-control": "no-store", ...safety }).end(body);
}

async function play(inputs: string[], { port }: { port?: number }): Promise<void> {
  checkInteger(port ?? 0, "--port", 0, 65_535);
  const routes: Routes = new Map();
  for (const name of await readdir(PAGE)) routes.set(`/${name}`, () => readFile(new URL(name, PAGE)));
  const ending = await addInput(routes, inputs);
  const server = createServer((request, response) =>
    respond(routes, request, response).catch((error: Error) => {
      say(`error: ${error.message}`);
      response.writeHead(500).end();
    }),
  );
  const listen = (on: number): Promise<unknown> => once(server.listen(on, LOOPBACK), "listening");
  await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port)).catch(
    ({ code, message }: NodeJS.ErrnoException) =>
      badInput(
        `cannot listen on port ${port}: ${code === "EADDRINUSE" ? "it is in use" : message}; try another --port`,
      ),
  );
  await print([`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${ending}\n`]);
  say("Open this address in a browser. Ctrl-C stops the playground.");
}
