// The page, used as a student and a lecturer would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { compilingHost, newProfile, startBrowser, staticHost, Tab, until } from "./browser.js";

const withoutCompiler = (name, bytes) =>
  name === "site.json" ? JSON.stringify({ ...JSON.parse(bytes), compiler: null }) : bytes;
const browser = await startBrowser();
const site = await staticHost(
  ["tests/data/lessons/format1.yaml", "tests/data/talks/format1.talk"],
  withoutCompiler,
);
const server = await compilingHost();
after(() => Promise.all([browser.close(), site.stop(), server.stop()]));
afterEach(() => Promise.all(browser.contexts().map((profile) => profile.close())));

const kKernel =
  '__global__ void größer(int* out) {  // <img src=x onerror="alert(1)">\n  out[threadIdx.x] = 7;\n}\n';
const visit = async (address, options) => Tab.open(await newProfile(browser, options), address);

async function downloaded(tab, act) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

async function choose(tab, ...files) {
  const [chooser] = await Promise.all([
    tab.page.waitForEvent("filechooser"),
    tab.page.keyboard.press("Control+o"),
  ]);
  await chooser.setFiles(files);
}

test("a lesson is read aloud, asks no other host, and goes on offline where it was left", async () => {
  const asInAnOlderBrowser = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
  const host = await staticHost([], (name, bytes) =>
    name === "turns.js" ? asInAnOlderBrowser + bytes : bytes,
  );
  const profile = await newProfile(browser);
  profile.on("request", (request) => assert(request.url().startsWith(host.address), request.url()));
  let tab = await Tab.open(profile, `${host.address}#10`);
  await tab.says("title", /step 1 of/);
  await tab.press("PageDown", "lesson");
  const lesson = await tab.text("lesson");
  await until("the step is stored", async () =>
    /10-coalescing":\s+step: 2/.test(await tab.stored("progress.yaml")),
  );
  await tab.page.evaluate(() => navigator.serviceWorker.ready);
  host.stop();
  await tab.page.close();
  tab = await Tab.open(profile, `${host.address}#10`);
  assert.equal(await tab.text("lesson"), lesson);
  await tab.page.evaluate(() => (location.hash = "banks"));
  await tab.says("title", /^banks.cu/);
  await tab.press("End", "caption");
});

test("a pasted kernel is edited, stepped and shared, and its link opens in a fresh profile", async () => {
  const tab = await visit(`${server.address}#opening`);
  await tab.paste(kKernel);
  await tab.says("title", /^\*kernel.cu · Toy GPU/);
  await tab.page.keyboard.press("Control+End");
  await tab.page.keyboard.type("oops");
  await tab.says("notice", /oops/);
  await tab.page.keyboard.press("Shift+Home");
  await tab.page.keyboard.insertText("// 核"); // As an input method does.
  await tab.says("notice", /^$/);
  await tab.page.keyboard.press("Escape");
  for (const key of ["p", "3", "ArrowRight"]) await tab.press(key, "title");
  const link = await tab.copied("j");
  const other = await visit(link);
  await other.says("title", /kernel.cu · GeForce 8800 GTX · warp view · cycle [1-9]/);
  assert.equal(
    (await other.text("title")).match(/cycle \d+/)[0],
    (await tab.text("title")).match(/cycle \d+/)[0],
  );
  await other.page.keyboard.press("e");
  await other.page.keyboard.press("Control+a");
  assert.equal(await other.copied("Control+c"), `${kKernel}// 核`);
  await (await visit(link.slice(0, -9))).says("notice", /cut short/);
});

test("a link leaves the visitor's own edits alone", async () => {
  const tab = await visit(`${server.address}#opening`);
  const link = await tab.copied("j");
  await tab.paste(kKernel);
  await until("the edits are stored", async () => /größer/.test(await tab.stored(".moment")));
  const other = await Tab.open(tab.page.context(), link);
  await other.press("End", "title");
  await tab.page.evaluate((link) => (location.href = link), link);
  await tab.page.bringToFront();
  await tab.settle();
  assert.match(await tab.text("title"), /^\*kernel.cu/);
  assert.match(await other.stored(".moment"), /größer/);
});

test("two tabs keep each other's progress and settings, and take in the desktop's", async () => {
  const first = await visit(`${site.address}#2`);
  const second = await Tab.open(first.page.context(), `${site.address}#5`);
  await Promise.all([first, second].map((tab) => tab.press("PageDown", "lesson")));
  await second.page.keyboard.press("t");
  await choose(first, "tests/data/lessons/progress1.yaml");
  await first.says("notice", /progress now includes/);
  await until("all is stored", async () => {
    const progress = await first.stored("progress.yaml");
    const isLight = /theme: light/.test(await first.stored("settings.yaml"));
    return isLight && [/02-threads/, /05-warps/, /größer/].every((each) => each.test(progress));
  });
});

test("files are opened, dropped, saved and exported", async () => {
  const tab = await visit(`${server.address}#opening`);
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose(
    tab,
    file("seven.cuh", "#define SEVEN 7\n"),
    file("mine é.cu", `#include "seven.cuh"\n${kKernel.replace("7", "SEVEN")}`),
  );
  await tab.says("title", /^mine é.cu · Toy GPU/);
  await tab.page.keyboard.press("e");
  await tab.page.keyboard.type(" ");
  const saved = await downloaded(tab, () => tab.page.keyboard.press("Control+s"));
  assert.equal(saved.name, "mine é.cu");
  assert.match(String(saved.bytes), /^ #include "seven.cuh"/);
  await tab.page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.cu"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, kKernel);
  await tab.says("title", /^dropped.cu · Toy GPU/);
  await tab.page.keyboard.press("Control+e");
  const picture = await downloaded(tab, () => tab.page.keyboard.press("Enter"));
  assert.deepEqual([picture.bytes.toString("latin1", 1, 4), picture.bytes.readUInt32BE(16)], ["PNG", 1920]);
  assert(picture.bytes.length > 20_000, "the picture is blank");
});

test("a site with no compiler plays the lecturer's files, and says what editing needs", async () => {
  const tab = await visit(`${site.address}#format1.talk`);
  await tab.says("title", /^Step 1 of 4/);
  await tab.page.keyboard.press("F5");
  const [notes] = await Promise.all([tab.page.waitForEvent("popup"), tab.page.keyboard.press("F10")]);
  await notes.waitForFunction(() => document.querySelector("canvas")?.width === 1280);
  await notes.keyboard.press("PageDown");
  await tab.says("title", /^Step 2 of 4 · question/);
  const student = await visit(`${site.address}#format1.yaml`);
  await student.says("title", /^Strides · step 1 of 2/);
  await student.paste(kKernel);
  await student.says("notice", /no compiler.*warpwalk serve/);
});

test("embed code shows the stage in another page, and stores nothing", async () => {
  const tab = await visit(`${site.address}#banks`);
  await tab.press("End", "caption");
  const code = await tab.copied("Shift+J");
  const page = await (await newProfile(browser)).newPage();
  await page.goto(`${site.address}page.css`);
  await page.setContent(code);
  const caption = page.frameLocator("iframe").locator("#caption");
  await until(
    "the frame has the caption",
    async () => (await caption.textContent()) === (await tab.text("caption")),
  );
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), []);
});

test("a tablet's taps work, at its density", async () => {
  const tab = await visit(`${site.address}#opening`, { hasTouch: true, deviceScaleFactor: 2 });
  await tab.page.touchscreen.tap(505, 20);
  await tab.says("title", /warp view/);
  await tab.page.setViewportSize({ width: 800, height: 1000 });
  await tab.page.waitForFunction(() => document.querySelector("canvas").height === 2000);
});

test("the window answers while a long run goes on", async () => {
  const tab = await visit(`${site.address}#opening`);
  const scene = JSON.stringify({
    source: "opening.cu",
    grid: 1_000_000,
    block: 1024,
    args: { out: { count: 1 }, in: { count: 1 }, n: 0 },
  });
  await tab.page.evaluate(
    (scene) => void window.warpwalk.run(scene).finally(() => (window.hasEnded = true)),
    scene,
  );
  await tab.press("3", "title");
  await tab.press("End", "title");
  assert.equal(await tab.page.evaluate(() => window.hasEnded), undefined);
});

test("a browser without WebGL2 is told so", async () => {
  const bare = await startBrowser("--disable-webgl2", "--disable-3d-apis");
  try {
    const page = await bare.newPage();
    await page.goto(site.address);
    await page.getByText("WebGL2").waitFor();
  } finally {
    await bare.close();
  }
});
