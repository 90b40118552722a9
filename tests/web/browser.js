// What the page's tests share: a site on a plain static host, `warpwalk serve`, and visitors in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const program = resolve("build/warpwalk");
export const scratch = mkdtempSync(join(tmpdir(), "warpwalk-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const kTypes = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const kFolder = "/a/course/";

export const warpwalk = (...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

// From a subfolder, with no header but the type. `replace` may change a file's bytes on their way.
export async function staticHost(files = [], replace = (name, bytes) => bytes) {
  const folder = mkdtempSync(join(scratch, "site-"));
  warpwalk("site", ...files, "--out", folder);
  const host = { folder, sent: new Map() };
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.slice(kFolder.length) || "index.html";
    try {
      assert(path.startsWith(kFolder));
      const bytes = replace(name, readFileSync(join(folder, name)));
      host.sent.set(name, bytes);
      response
        .writeHead(200, { "Content-Type": kTypes[extname(name)] ?? "application/octet-stream" })
        .end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}${kFolder}`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}

export async function compilingHost() {
  const server = spawn(program, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(server.stdout, "data");
  return { address: String(line).match(/http\S+/)[0], stop: () => server.kill() };
}

export function startBrowser(...flags) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", ...flags];
  return chromium.launch({ executablePath, args });
}

// A fresh profile.
export const newProfile = (browser, options = {}) =>
  browser.newContext({
    viewport: { width: 1280, height: 720 },
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });

export async function until(what, isSo, seconds = Number(process.env.PATIENCE ?? 90)) {
  for (const end = Date.now() + seconds * 1000; !(await isSo()); await sleep(25))
    assert(Date.now() < end, `never came true: ${typeof what === "function" ? await what() : what}`);
}

// A tab, read as a screen reader reads it.
export class Tab {
  static async open(profile, address) {
    const tab = new Tab();
    tab.page = await profile.newPage();
    tab.page.setDefaultTimeout(90_000);
    tab.page.on("pageerror", (error) => assert.fail(error));
    await tab.page.goto(address);
    await tab.settle();
    return tab;
  }

  text(part) {
    return part === "title" ? this.page.title() : this.page.locator(`#${part}`).textContent();
  }

  async settle() {
    await until("the picture is drawn", async () => {
      assert.equal(await this.text("failure"), "");
      return (await this.page.locator("#stage").getAttribute("aria-busy")) === "false";
    });
  }

  async says(part, pattern) {
    const found = async () =>
      `${part} matches ${pattern}, being "${await this.text(part)}" with the notice "${await this.text("notice")}"`;
    await until(found, async () => pattern.test(await this.text(part)));
  }

  // Presses a key, and waits for that part to change.
  async press(key, part) {
    const before = await this.text(part);
    await this.page.keyboard.press(key);
    await until(
      `${key} changes the ${part} from "${before}"`,
      async () => (await this.text(part)) !== before,
    );
    await this.settle();
  }

  async paste(text) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("Control+v");
  }

  async copied(key) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.page.keyboard.press(key);
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await until(`${key} copies`, read);
    return read();
  }

  // The text of a file in the browser's storage, whose path has this ending.
  stored(ending) {
    return this.page.evaluate(async (ending) => {
      const database = await (await import(new URL("storage.js", location.href))).openDatabase();
      const store = database.transaction("bytes").objectStore("bytes");
      const [paths, contents] = [store.getAllKeys(), store.getAll()];
      await new Promise((done) => (contents.onsuccess = done));
      database.close();
      return new TextDecoder().decode(
        contents.result[paths.result.findIndex((path) => path.endsWith(ending))],
      );
    }, ending);
  }
}
