// Runs a script in Firefox. Playwright drives only its own patched build, so the page posts its answer back instead.
import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe } from "vitest";
import { findProgram, PROJECT, serve } from "./browser.js";

const executablePath = findProgram("firefox-esr", "firefox");

/** `describe`, skipped without Firefox. Under CI it always runs, so that a missing browser fails. */
export const describeInFirefox = describe.skipIf(!executablePath && !process.env.CI);

const TIME_LIMIT_MS = 90_000;

export const offlinePrefs = (port) => ({
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.blockedURIs.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "termsofuse.bypassNotification": true,
  // New releases add services. Those can look up no name, and have the test's own server as their proxy.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
});

const pageFor = (script) => `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">{ "imports": { "tilewave": "/dist/index.js", "tilewave/gallery": "/dist/gallery.js" } }</script>
<script type="module">
  const answer = await (async () => { ${script} })().then(
    (value) => ({ value }),
    (error) => ({ error: error + "\\n" + error.stack }),
  );
  fetch("/answer", { method: "POST", body: JSON.stringify(answer) });
</script>`;

/** Resolves to what the browser has logged, once it has ended. `signal` ends it, and `onLog` hears the log so far. */
export async function runFirefox(words, prefs, signal, onLog) {
  if (!executablePath) throw new Error("these tests need firefox-esr or firefox on the PATH");
  const profile = await mkdtemp(join(tmpdir(), "tilewave-firefox-"));
  try {
    const lines = Object.entries(prefs).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
    await writeFile(join(profile, "user.js"), lines.join(""));
    // A release build ignores "services.settings.server" without the last of these.
    const env = { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: "1", MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
    const args = ["--headless", "--no-remote", "--profile", profile, ...words];
    const firefox = spawn(executablePath, args, { env, signal, stdio: ["ignore", "pipe", "pipe"] });
    let log = "";
    for (const output of [firefox.stdout, firefox.stderr]) {
      output.on("data", (chunk) => {
        log += chunk;
        onLog?.(log);
      });
    }
    firefox.on("error", (error) => (log += error.cause ?? error));
    await new Promise((resolve) => firefox.on("close", resolve));
    return log;
  } finally {
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/**
 * Runs the body of an async function in a fresh Firefox, and resolves to what it returns, by way of JSON. There
 * "tilewave" and "tilewave/gallery" are the built package, and "/" is the project's folder.
 */
export async function runInFirefox(script, prefs = {}) {
  const done = new AbortController();
  let answer;
  const server = await serve(PROJECT, {
    "/index.html": pageFor(script),
    "/answer"(body) {
      answer = JSON.parse(body);
      done.abort();
    },
  });
  const timer = setTimeout(() => done.abort(new Error("it ran out of time")), TIME_LIMIT_MS);
  try {
    const port = Number(new URL(server.url).port);
    const log = await runFirefox([server.url], { ...offlinePrefs(port), ...prefs }, done.signal);
    if (!answer) throw new Error(`Firefox gave no answer:\n${log}`);
    if (answer.error) throw new Error(`the script failed in Firefox: ${answer.error}`);
    return answer.value;
  } finally {
    clearTimeout(timer);
    await server.close();
  }
}
