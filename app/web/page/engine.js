// The worker in which the whole program runs and draws, so that the page itself never waits for it.
import { compile } from "./compiler.js";
import { addressOf, downloader, inflated, putFile, unpacked } from "./fetching.js";
import { kNoGraphics } from "./graphics.js";
import { filesLockedElsewhere, Home, kHome, lock, openDatabase, unlock } from "./storage.js";
import { suspend, turnGiver } from "./turns.js";

const kPollMilliseconds = 400;
const kMostOpenedMebibytes = 256;
const kData = "/share/warpwalk";

/** @type {import("./fetching.js").Site} */
let site;
/** @type {Program} */
let program;
/** @type {Home} */
let home;
/** @type {OffscreenCanvas} */
let canvas;
/** @type {(loop: number) => Promise<void>} */
let poke;
/** @type {Message | undefined} */
let resize;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;
let mainStack = 0;
let isFrameAsked = false;
let hasFailed = false;

/** @param {Message} message */
const say = (message) => self.postMessage(message);

/** @param {string} text */
function fail(text) {
  if (!hasFailed) say({ kind: "failed", text });
  hasFailed = true;
}

/** @param {unknown} error */
function crash(error) {
  console.error(error);
  fail("Warpwalk has stopped, perhaps for want of memory. Reload the page to go on with your work.");
}

/** @param {Message} message */
function send(message) {
  if (hasFailed) return;
  try {
    program.stackRestore(mainStack);
    const json = program.stringToNewUTF8(JSON.stringify(message));
    program._receive(json);
    program._free(json);
  } catch (error) {
    crash(error);
  }
}

/** @param {string} file */
function takeFile(file) {
  const bytes = program.FS.readFile(file);
  if (file.startsWith("/tmp/")) program.FS.unlink(file);
  return bytes;
}

/** @param {string} file */
const download = (file) => say({ kind: "download", name: file.split("/").pop(), bytes: takeFile(file) });

function draw() {
  isFrameAsked = false;
  clearTimeout(alarm);
  if (resize) {
    // Only now, since a new size blanks the canvas.
    [canvas.width, canvas.height] = [resize.width, resize.height];
    send(resize);
    resize = undefined;
  }
  send({ kind: "draw" });
}

function askForFrame() {
  if (!isFrameAsked) requestAnimationFrame(draw);
  isFrameAsked = true;
}

/** @param {Message} request */
async function carryToCompiler({ id, parcel, files }) {
  /** @type {Message} */
  const answer = { kind: "compiled", id, missing: !site.compiler };
  try {
    const headers = new Map(files.map((/** @type {string} */ file) => [file, program.FS.readFile(file)]));
    const onProgress = (/** @type {number} */ loaded, /** @type {number} */ total) =>
      say({ kind: "fetching", loaded, total });
    program.FS.writeFile(parcel, await compile(site, program.FS.readFile(parcel), headers, onProgress));
  } catch (error) {
    answer.refusal = /** @type {Error} */ (error).message;
  }
  say({ kind: "fetching", loaded: 0, total: 0 });
  send(answer);
}

/** @type {Record<string, (message: Message) => unknown>} Any other kind is for the page. */
const fromProgram = {
  wake: ({ after }) => (after > 0 ? (alarm = setTimeout(askForFrame, after * 1000)) : askForFrame()),
  poke: ({ loop }) => queueMicrotask(() => poke(loop).catch(crash)),
  compile: (request) => queueMicrotask(() => carryToCompiler(request)),
  download: ({ file }) => download(file),
  notes: ({ file, width }) => say({ kind: "notes", width, pixels: takeFile(file) }),
  lock: ({ file }) => lock(file),
  unlock: ({ file }) => unlock(file),
  failed: ({ text }) => fail(text),
};

/** @param {File[]} chosen */
async function openFiles(chosen) {
  try {
    if (chosen.reduce((sum, file) => sum + file.size, 0) > kMostOpenedMebibytes << 20)
      throw new Error(`The page takes at most ${kMostOpenedMebibytes} MiB at once.`);
    const contents = await Promise.all(chosen.map(async (file) => new Uint8Array(await file.arrayBuffer())));
    send({
      kind: "open",
      files: home.add(
        chosen.map(({ name }) => name),
        contents,
      ),
    });
  } catch (error) {
    send({ kind: "notice", text: `That cannot be opened. ${/** @type {Error} */ (error).message}` });
  }
}

/** @param {boolean} wasKept Whether the visitor's work was being kept until now. */
async function poll(wasKept) {
  let isKept = true;
  try {
    await home.exchange(() => send({ kind: "poll" }));
  } catch {
    isKept = false;
    if (wasKept)
      send({ kind: "notice", text: "This browser is not keeping your work. Save what matters to a file." });
    send({ kind: "poll" });
  }
  home.takeSavedFiles().forEach(download); // A browser may clear its storage.
  setTimeout(poll, kPollMilliseconds, isKept);
}

async function loadProgram() {
  site = await (await fetch(new URL("site.json", import.meta.url), { cache: "no-cache" })).json();
  const fonts = Object.keys(site.files).filter((name) => /\.[ot]tf\.gz$/.test(name));
  const names = ["warpwalk.wasm.gz", "data.pack.gz", ...fonts];
  const fetchFile = downloader(names, site.files, (loaded, total) => say({ kind: "loading", loaded, total }));
  const [{ default: makeProgram }, wasm, data, ...faces] = await Promise.all([
    import(addressOf("warpwalk.js", site.version).href),
    ...names.map((name) => fetchFile(addressOf(name, site.version)).then(inflated)),
  ]);
  const module = await WebAssembly.compile(wasm);
  const tell = (/** @type {number} */ json) => {
    const message = JSON.parse(program.UTF8ToString(json));
    (fromProgram[message.kind] ?? say)(message);
  };
  /** @type {WebAssembly.Exports} */
  let exports = {};
  program = await makeProgram({
    /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
    instantiateWasm(imports, done) {
      const instance = new WebAssembly.Instance(module, { ...imports, page: { tell, suspend } });
      exports = instance.exports;
      done(instance);
    },
  });
  mainStack = program.stackSave();
  poke = turnGiver(program, exports);
  for (const [name, bytes] of unpacked(data)) putFile(program.FS, `${kData}/${name}`, bytes);
  putFile(program.FS, `${kData}/site/.list`, JSON.stringify(site.own));
  fonts.forEach((name, at) => putFile(program.FS, `/fonts/${name.slice(0, -".gz".length)}`, faces[at]));
}

/** @param {Message} message */
async function start({ stage, ...options }) {
  canvas = stage;
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!context) return fail(kNoGraphics);
  canvas.addEventListener("webglcontextlost", () =>
    fail("The browser has reset its graphics. Reload the page to go on with your work."),
  );
  try {
    await loadProgram();
  } catch (error) {
    return fail(
      `Warpwalk could not be loaded (${/** @type {Error} */ (error).message}). Check the connection, and reload the page.`,
    );
  }
  program.GL.makeContextCurrent(program.GL.registerContext(context, { majorVersion: 2 }));
  home = new Home(program.FS, options.embed ? null : await openDatabase().catch(() => null));
  await home.exchange(() => {}).catch(() => {});
  send({ ...options, home: kHome, locked: await filesLockedElsewhere().catch(() => []) });
  if (hasFailed) return;
  say({ kind: "started" });
  if (!options.embed) poll(true);
}

/** @type {Promise<unknown>} Later messages wait for the start, and keep their order. */
let ready = Promise.resolve();

self.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
  const take = () => {
    if (data.kind === "start") return start(data);
    if (hasFailed) return;
    if (data.kind === "open") return openFiles(data.files);
    if (data.kind !== "resize") return send(data);
    resize = data;
    askForFrame();
  };
  ready = ready.then(take).catch(crash);
};
