// The page: it starts engine.js, hands it the visitor's input, and does for it what a worker cannot.
import { hasGraphics, kNoGraphics } from "./graphics.js";
import { listenToText, takeKey } from "./keys.js";
import { Pointers } from "./pointers.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const stage = /** @type {HTMLCanvasElement} */ (element("stage"));
const keys = /** @type {HTMLTextAreaElement} */ (element("keys"));
const embed = new URLSearchParams(location.search).get("embed");

const engine = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
const send = (/** @type {Message} */ message) => engine.postMessage(message);
const sendInput = (/** @type {object} */ fields) => send({ kind: "input", ...fields });
// A reader who scrolls past an embedded stage is not held by it.
const pointers = new Pointers(stage, sendInput, () => embed === null || document.hasFocus());

/** @type {Map<number, {resolve: (report: object) => void, reject: (error: Error) => void}>} */
const runs = new Map();
let runCount = 0;
let wasPresenting = false;
/** @type {Window | null} */
let notes = null;

/** @param {string} text */
function fail(text) {
  element("cover").hidden = false;
  element("loading").hidden = true;
  element("failure").textContent = text;
  for (const { reject } of runs.values()) reject(new Error(text));
}

/**
 * @param {string} scene
 * @param {{preset?: string}} options
 */
const run = (scene, { preset } = {}) =>
  new Promise((resolve, reject) => {
    runs.set(++runCount, { resolve, reject });
    send({ kind: "run", id: runCount, scene: String(scene).toWellFormed(), preset: String(preset ?? "") });
  });

/**
 * @param {Element | null} bar
 * @param {Message} progress
 */
const showProgress = (bar, { loaded, total }) =>
  bar?.setAttribute("value", String(total > 0 ? loaded / total : 0));

/** @param {boolean} isPresenting */
function followPresenting(isPresenting) {
  if (isPresenting === wasPresenting) return;
  wasPresenting = isPresenting;
  // Where the browser refuses, the talk fills the tab.
  if (isPresenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {boolean} isWanted */
function followNotes(isWanted) {
  if (isWanted === (notes !== null)) return;
  notes?.close();
  notes = isWanted ? open("", "", "popup,width=960,height=540") : null;
  if (!isWanted) return;
  if (!notes) {
    send({ kind: "closed_notes" });
    return send({
      kind: "notice",
      text: "The notes need a window of their own. Let this site open pop-ups.",
    });
  }
  notes.document.title = "Notes – Warpwalk";
  notes.document.body.style.cssText = "margin: 0; background: black";
  notes.document.body.appendChild(notes.document.createElement("canvas")).style.cssText =
    "display: block; width: 100vw; height: 100vh; object-fit: contain";
  notes.addEventListener("keydown", (event) => takeKey(event, sendInput));
  notes.addEventListener("pagehide", () => send({ kind: "closed_notes" }));
}

/** @type {Record<string, (message: Message) => unknown>} */
const fromEngine = {
  loading: (progress) => showProgress(element("loading"), progress),
  fetching(progress) {
    element("fetching").hidden = progress.total === 0;
    showProgress(element("fetching").lastElementChild, progress);
  },
  failed: ({ text }) => fail(text),
  started() {
    Object.assign(window, { warpwalk: { run } });
    // Only now, so that it finds the files in the browser's cache. Plain HTTP has no service workers.
    navigator.serviceWorker?.register("service_worker.js").catch(console.warn);
  },
  shown(shown) {
    element("cover").hidden = element("failure").textContent === "";
    document.title = shown.title;
    for (const part of ["lesson", "caption", "notice"])
      if (element(part).textContent !== shown[part]) element(part).textContent = shown[part];
    stage.ariaBusy = String(!shown.settled);
    keys.inputMode = shown.typing ? "text" : "none";
    pointers.scrollable = shown.scrollable;
    followPresenting(shown.presenting);
    followNotes(shown.notes);
  },
  notes({ width, pixels }) {
    const canvas = notes?.document.querySelector("canvas");
    const image = new ImageData(new Uint8ClampedArray(pixels), width);
    if (canvas)
      Object.assign(canvas, { width, height: image.height }).getContext("2d")?.putImageData(image, 0, 0);
  },
  // Unlike navigator.clipboard, this also works over the plain HTTP of a classroom's `serve`.
  copy({ text }) {
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    if (!document.execCommand("copy")) prompt("Copy this:", text);
    document.removeEventListener("copy", fill);
  },
  download({ name, bytes }) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  pick({ pictures }) {
    const accept = pictures ? "image/png,image/jpeg" : "";
    const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true, accept });
    chooser.onchange = () => openFiles(chooser.files);
    chooser.click();
  },
  reported({ id, report, error }) {
    if (report === undefined) runs.get(id)?.reject(new Error(error));
    else runs.get(id)?.resolve(JSON.parse(report));
    runs.delete(id);
  },
};

/** @param {FileList | null | undefined} files */
function openFiles(files) {
  if (files?.length && embed === null) send({ kind: "open", files: [...files] });
  return Boolean(files?.length);
}

function sendSize() {
  const [width, height] = [stage.clientWidth, stage.clientHeight].map((side) =>
    Math.max(1, Math.round(side * devicePixelRatio)),
  );
  send({ kind: "resize", width, height, density: devicePixelRatio });
}

function followDensity() {
  sendSize();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, {
    once: true,
  });
}

function listen() {
  const focus = () => keys.focus({ preventScroll: true });
  stage.addEventListener("mousedown", (event) => event.preventDefault()); // It would take the focus.
  stage.addEventListener("pointerup", focus);
  if (embed === null) focus();
  listenToText(keys, sendInput);
  document.addEventListener(
    "keydown",
    (event) => (embed !== null && event.key === "Tab") || takeKey(event, sendInput),
  );
  document.addEventListener(
    "keyup",
    (event) => event.key === "Shift" && sendInput({ type: "shift", shift: false }),
  );
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain").toWellFormed();
    if (text) sendInput({ type: "key", name: "v", control: true, text });
    else openFiles(event.clipboardData?.files);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    openFiles(event.dataTransfer?.files);
  });
  addEventListener(
    "hashchange",
    () => location.hash && send({ kind: "visit", fragment: location.hash.slice(1) }),
  );
  addEventListener("pagehide", () => notes?.close());
  document.addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement || send({ kind: "left_full_screen" }),
  );
  new ResizeObserver(sendSize).observe(stage);
  followDensity();
}

const kTooOld = "This browser is too old for Warpwalk. Use a current Chrome, Edge, Firefox or Safari.";
if (!hasGraphics()) {
  fail(kNoGraphics);
} else if (stage.transferControlToOffscreen === undefined || "".toWellFormed === undefined) {
  fail(kTooOld);
} else {
  engine.onerror = () => fail("Warpwalk could not be started. Check the connection, and reload the page.");
  engine.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => fromEngine[data.kind](data);
  const canvas = stage.transferControlToOffscreen();
  const start = {
    kind: "start",
    stage: canvas,
    address: location.origin + location.pathname,
    fragment: location.hash.slice(1),
  };
  engine.postMessage(embed === null ? start : { ...start, embed: embed || "dark" }, [canvas]);
  listen();
}
