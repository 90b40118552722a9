// Prints the web page's table of docs/performance.md. `./run bench web` starts it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compilingHost, newProfile, program, scratch, startBrowser, staticHost, Tab } from "./browser.js";

const browser = await startBrowser();
const [site, server] = [await staticHost(), await compilingHost()];

function printRow(what, value, unit, most) {
  console.log(
    `| ${what} | ${value.toPrecision(3)} ${unit} | at most ${most}${value > most ? ": missed" : ""} |`,
  );
}

async function medianSeconds(count, work) {
  const times = [];
  while (times.length < count) {
    const start = performance.now();
    await work(times.length);
    times.push((performance.now() - start) / 1000);
  }
  return times.sort((a, b) => a - b)[Math.floor(count / 2)];
}

async function megabytesToFirstLesson() {
  const tab = await Tab.open(await newProfile(browser), `${site.address}#1`);
  await tab.page.close();
  const sizes = [...site.sent].map(
    ([name, bytes]) => (name.endsWith(".gz") ? bytes : gzipSync(bytes)).length,
  );
  return sizes.reduce((sum, size) => sum + size) / 1e6;
}

async function slowestAgainstNative() {
  const tab = await Tab.open(await newProfile(browser), `${server.address}#opening`);
  const code = `language: opencl\ncode: ${JSON.stringify(readFileSync("tests/bench/kernels.cl", "utf8"))}`;
  const ratios = [];
  for (const name of ["matmul", "reduce", "collatz"]) {
    const scene = readFileSync(`tests/bench/${name}.yaml`, "utf8").replace("source: kernels.cl", () => code);
    const file = join(scratch, "scene.yaml");
    writeFileSync(file, scene);
    const native = () =>
      execFileSync("taskset", ["-c", "0", program, "run", file, "--preset", "h100", "--json"]);
    const inPage = () => tab.page.evaluate((scene) => window.warpwalk.run(scene, { preset: "h100" }), scene);
    ratios.push((await medianSeconds(3, inPage)) / (await medianSeconds(3, native)));
  }
  await tab.page.close();
  return Math.max(...ratios);
}

// Each key lengthens the kernel's name, which the caption then shows.
async function secondsForAnEdit(host) {
  const tab = await Tab.open(await newProfile(browser), `${host.address}#opening`);
  await tab.says("caption", /twice/);
  await tab.page.keyboard.press("e");
  for (const key of [
    "Control+Home",
    "ArrowDown",
    ...Array("__global__ void twice".length).fill("ArrowRight"),
  ])
    await tab.page.keyboard.press(key);
  let name = "twice";
  const edit = async () => {
    await tab.page.keyboard.press("x");
    await tab.says("caption", new RegExp((name += "x")));
  };
  await edit();
  const seconds = await medianSeconds(7, edit);
  await tab.page.close();
  return seconds;
}

try {
  console.log("| Measure | Result | Target |\n|---|---|---|");
  printRow("Fetched before the first lesson", await megabytesToFirstLesson(), "MB", 4);
  printRow("Simulating, against the desktop on one core", await slowestAgainstNative(), "times", 2.5);
  printRow("Edit to picture, through `serve`", await secondsForAnEdit(server), "s", 1);
  if (JSON.parse(readFileSync(join(site.folder, "site.json"))).compiler)
    printRow("Edit to picture, with the page's compiler", await secondsForAnEdit(site), "s", 2);
} finally {
  await Promise.all([browser.close(), site.stop(), server.stop()]);
}
