// Drives Firefox by its own remote protocol, for what a page's script cannot do: real clicks, reloads and downloads.
import { connect } from "node:net";
import { expect, onTestFinished } from "vitest";
import { offlinePrefs, runFirefox } from "./firefox.js";

const PATIENCE_MS = 60_000;

/** Each message is its length in bytes, a colon and JSON. */
async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let start; (start = bytes.indexOf(":") + 1) > 0;) {
      const end = start + parseInt(bytes.toString("latin1", 0, start));
      if (end > bytes.length) break;
      yield JSON.parse(bytes.subarray(start, end));
      bytes = bytes.subarray(end);
    }
  }
}

/** Gives a function that sends one WebDriver command at a time. */
async function startSession(socket) {
  const messages = messagesOf(socket);
  await messages.next();
  let count = 0;
  async function send(name, parameters = {}) {
    const text = JSON.stringify([0, ++count, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${name} failed in Firefox: ${error.message}`);
    return result?.value;
  }
  await send("NewSession", { timeouts: { implicit: PATIENCE_MS } });
  return send;
}

/** Runs in the page. WebDriver cannot answer a folder dialog, so this leaves in the input what that would. */
function fillPicker(selector, files) {
  const [picker, chosen] = [document.querySelector(selector), new DataTransfer()];
  for (const [path, bytes] of files) {
    const file = new File([new Uint8Array(bytes)], path.split("/").at(-1));
    chosen.items.add(Object.defineProperty(file, "webkitRelativePath", { value: path }));
  }
  picker.files = chosen.files;
  picker.dispatchEvent(new Event("change"));
}

/** Starts a Firefox for the site at `url`, until the test ends. The test fails if that site logs an error. */
export async function driveFirefox(url, downloads) {
  const { port } = new URL(url);
  const prefs = {
    ...offlinePrefs(Number(port)),
    "marionette.port": 0,
    "browser.download.dir": downloads,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": false,
    "ui.prefersReducedMotion": 1,
  };
  const done = new AbortController();
  let ended, socket;
  onTestFinished(async () => {
    socket?.destroy();
    done.abort();
    expect((await ended).split("\n").filter((line) => line.includes(`:${port}/`) && /error/i.test(line))).toEqual([]);
  });
  const listening = await new Promise((resolve, reject) => {
    ended = runFirefox(["--marionette"], prefs, done.signal, (log) => {
      const found = /Listening on port (\d+)\s/.exec(log);
      if (found) resolve(Number(found[1]));
    });
    ended.then((log) => reject(new Error(`Firefox ended:\n${log}`)), reject);
  });
  const send = await startSession((socket = connect(listening, "127.0.0.1")));
  /** It waits for the element. */
  const find = async (value) => Object.values(await send("FindElement", { using: "css selector", value }))[0];
  return {
    find,
    visit: (url) => send("Navigate", { url }),
    reload: () => send("Refresh"),
    address: () => send("GetCurrentURL"),
    click: async (selector) => send("ElementClick", { id: await find(selector) }),
    /** Presses Ctrl+A and Ctrl+V in a field. */
    paste: async (selector) => send("ElementSendKeys", { id: await find(selector), text: "\uE009av" }),
    async pickFolder(selector, contents) {
      const files = Object.entries(contents).map(([path, content]) => [path, [...Buffer.from(content)]]);
      await send("ExecuteScript", { script: `(${fillPicker})(...arguments)`, args: [selector, files], sandbox: null });
    },
    read: async (selector, name = "textContent") => send("GetElementProperty", { id: await find(selector), name }),
  };
}
