// Fetches and keeps warpwalk-compiler, built for WebAssembly, and runs it on one parcel at a time.
import { addressOf, downloader, inflated, kSitePath, putFile, unpacked } from "./fetching.js";

/**
 * @typedef {object} Compiler
 * @property {(options: object) => Promise<any>} start Emscripten's factory.
 * @property {WebAssembly.Module} module
 * @property {[string, Uint8Array][]} headers
 */

const kCachePrefix = `warpwalk-compiler ${kSitePath} `;
const kOutOfMemoryStatus = 3; // As in core/compile/parcel.h.

/** @type {Compiler | undefined} */
let compiler;

/** @param {import("./compiler.js").WorkerMessage} message */
const say = (message) => self.postMessage(message);

// Null where the browser keeps nothing, as over plain HTTP.
/** @param {string} version */
async function openCache(version) {
  try {
    for (const name of await caches.keys())
      if (name.startsWith(kCachePrefix) && name !== kCachePrefix + version) await caches.delete(name);
    return await caches.open(kCachePrefix + version);
  } catch {
    return null;
  }
}

/**
 * @param {string} version
 * @param {Record<string, number>} sizes
 * @returns {Promise<Compiler>}
 */
async function load(version, sizes) {
  const names = ["compiler/compiler.js", "compiler/compiler.wasm.gz", "compiler/headers.pack.gz"];
  const addresses = names.map((name) => addressOf(name, version));
  const download = downloader(names, sizes, (loaded, total) => say({ kind: "progress", loaded, total }));
  const cache = await openCache(version);
  const kept = await Promise.all(addresses.map((address) => cache?.match(address)));
  try {
    const files = await Promise.all(addresses.map((address, at) => kept[at]?.blob() ?? download(address)));
    const [script, wasm, headers] = await Promise.all(files.map(inflated));
    const { default: start } = await import(
      URL.createObjectURL(new Blob([script], { type: "text/javascript" }))
    );
    const made = { start, module: await WebAssembly.compile(wasm), headers: unpacked(headers) };
    // Only what has proved whole is kept. Where there is no room, it is fetched again at the next visit.
    await Promise.allSettled(
      addresses.map((address, at) => kept[at] ?? cache?.put(address, new Response(files[at]))),
    );
    return made;
  } catch (error) {
    await Promise.allSettled(addresses.map((address) => cache?.delete(address)));
    throw error;
  }
}

/**
 * Each run has an instance of its own, as it has a process on the desktop.
 * @param {Compiler} compiler
 * @param {Uint8Array} parcel
 * @returns {Promise<import("./compiler.js").WorkerMessage>}
 */
async function run({ start, module, headers }, parcel) {
  const { FS, callMain } = await start({
    locateFile: (/** @type {string} */ name) => name,
    /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
  for (const [name, bytes] of headers) putFile(FS, name, bytes);
  FS.writeFile("/tmp/parcel", parcel);
  // A file takes the lowest number that is free.
  FS.close(FS.getStream(0));
  FS.open("/tmp/parcel", "r");
  FS.close(FS.getStream(1));
  FS.open("/tmp/answer", "w");
  const status = callMain(["--parcel", "0", "0"]);
  if (status === 0) return { kind: "answer", answer: FS.readFile("/tmp/answer") };
  if (status === kOutOfMemoryStatus) throw new RangeError("out of memory");
  throw new Error(`status ${status}`);
}

/** @param {MessageEvent<{version: string, sizes: Record<string, number>, parcel: Blob}>} event */
self.onmessage = async ({ data }) => {
  try {
    compiler ??= await load(data.version, data.sizes);
  } catch (error) {
    console.warn(error);
    return say({
      kind: "failed",
      sentence: "The compiler could not be fetched. The first edit needs a connection.",
    });
  }
  say({ kind: "started" });
  try {
    say(await run(compiler, new Uint8Array(await data.parcel.arrayBuffer())));
  } catch (error) {
    console.warn(error);
    const sentence = /memory/i.test(String(error))
      ? "Compiling needs more memory than this browser gives a page."
      : "The compiler crashed on this file.";
    say({ kind: "failed", sentence });
  }
};
