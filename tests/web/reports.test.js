// `window.warpwalk.run` gives the report that `warpwalk run --json` prints.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { compilingHost, newProfile, program, scratch, startBrowser, staticHost, Tab } from "./browser.js";

const browser = await startBrowser();
const [site, server] = [await staticHost(), await compilingHost()];
after(() => Promise.all([browser.close(), site.stop(), server.stop()]));

const kLanguages = { ".cu": "cuda", ".hip": "hip", ".cl": "opencl", ".metal": "metal", ".ptx": "ptx" };
const withoutFolders = (json) => JSON.parse(json.replace(/[^" `]*\/(scene\.yaml|[\w-]+\.cu)/g, "$1"));
const scenesIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".yaml"));

async function expectNativeReport(tab, file, preset) {
  const native = spawnSync(program, ["run", file, "--preset", preset, "--json"], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  const run = async ([text, preset]) => JSON.stringify(await window.warpwalk.run(text, { preset }));
  const answer = tab.page.evaluate(run, [readFileSync(file, "utf8"), preset]);
  if (native.stdout === "") {
    const cause = native.stderr.match(/error: (.{0,12})/)[1];
    return assert.rejects(
      answer,
      (error) => error.message.includes(cause),
      `${file} is refused for: ${cause}`,
    );
  }
  const report = await answer;
  // By way of the same parser, which drops the sign of a zero.
  assert.deepEqual(
    withoutFolders(report),
    withoutFolders(JSON.stringify(JSON.parse(native.stdout))),
    `${file} on ${preset}`,
  );
}

// Its text with the source inside, or null if it needs another file too.
function standingAlone(folder, name) {
  const scene = readFileSync(join(folder, name), "utf8").replace(/^expect:(.|\n )*\.npy(.|\n )*/m, "");
  const source = scene.match(/^source: *(\S+)/m);
  if (/\bfile:|\.npy|^include:/m.test(scene)) return null;
  if (!source) return scene;
  const code = readFileSync(join(folder, source[1]), "utf8");
  const language = /^language:/m.test(scene) ? "" : `language: ${kLanguages[extname(source[1])]}\n`;
  return /#include "/.test(code)
    ? null
    : scene.replace(source[0], () => `${language}code: ${JSON.stringify(code)}`);
}

test("every example, from a plain host", async () => {
  const tab = await Tab.open(await newProfile(browser), `${site.address}#opening`);
  for (const name of scenesIn("assets/examples"))
    for (const preset of ["h100", "mi300x"]) await expectNativeReport(tab, `assets/examples/${name}`, preset);
  await assert.rejects(
    tab.page.evaluate(() => window.warpwalk.run("grid: [")),
    /scene.yaml:1/,
  );
});

// MORE_SCENES names further folders, and COMPILER=page takes the page's own compiler.
test("every test scene that needs no file", async (suite) => {
  const host = process.env.COMPILER === "page" ? site : server;
  const tab = await Tab.open(await newProfile(browser), `${host.address}#opening`);
  const folders = ["compilers", "dataflow", "scenes", "render"].map((name) => `tests/data/${name}`);
  let count = 0;
  for (const folder of [...folders, "tests/web/scenes", ...(process.env.MORE_SCENES?.split(":") ?? [])])
    for (const name of scenesIn(folder)) {
      const scene = standingAlone(folder, name);
      if (!scene) continue;
      writeFileSync(join(scratch, "scene.yaml"), scene);
      await suite.test(name, () => expectNativeReport(tab, join(scratch, "scene.yaml"), "h100"));
      ++count;
    }
  assert(count >= 15, `only ${count} scenes were tried`);
});
