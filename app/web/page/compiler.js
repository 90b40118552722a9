// Carries a request to the compiler, on the server or in a worker, and brings back its answer.

/** @import { OnProgress, Site } from "./fetching.js" */
/**
 * What compiler_worker.js says.
 * @typedef {{kind: "progress", loaded: number, total: number} | {kind: "started"} |
 *   {kind: "answer", answer: Uint8Array} | {kind: "failed", sentence: string}} WorkerMessage
 */

const kPageSeconds = 60;
const kServerSeconds = 300; // Far above the server's usual limits, for one that has stopped answering.

/** @type {Worker | null} */
let worker = null;
/** @type {((value?: unknown) => void)[]} The latest goes first, since the visitor has typed past the others. */
const waiting = [];
let isBusy = false;

/**
 * The format of core/compile/parcel.h.
 * @param {Uint8Array} request
 * @param {Map<string, Uint8Array>} files
 */
function parcelOf(request, files) {
  const parts = [...new Map(files).set("request", request)];
  const index = JSON.stringify(parts.map(([name, bytes]) => [name, bytes.length]));
  return new Blob([index, "\n", ...parts.map(([, bytes]) => bytes.slice())]);
}

/** @param {Blob} parcel */
async function askServer(parcel) {
  let response, body;
  try {
    response = await fetch(new URL("compile", import.meta.url), {
      method: "POST",
      headers: { "Content-Type": "application/octet-stream" },
      body: parcel,
      signal: AbortSignal.timeout(kServerSeconds * 1000),
    });
    body = new Uint8Array(await response.arrayBuffer());
  } catch {
    throw new Error(
      "The server that compiles for this page does not answer. Is `warpwalk serve` still running?",
    );
  }
  // Any other type is a proxy's or a portal's page.
  const type = response.headers.get("Content-Type") ?? "";
  if (response.ok && type === "application/octet-stream") return body;
  if (!response.ok && type.startsWith("text/plain"))
    throw new Error(new TextDecoder().decode(body.subarray(0, 300)));
  throw new Error(`The server did not compile this; it answered with status ${response.status}.`);
}

/**
 * @param {Site} site
 * @param {Blob} parcel
 * @param {OnProgress} onProgress
 * @returns {Promise<Uint8Array>}
 */
function askWorker(site, parcel, onProgress) {
  return new Promise((resolve, reject) => {
    const asked = (worker ??= new Worker(new URL("compiler_worker.js", import.meta.url), { type: "module" }));
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    /** @param {string} sentence */
    const fail = (sentence) => {
      clearTimeout(timer);
      asked.terminate();
      worker = null;
      reject(new Error(sentence));
    };
    asked.onerror = () => fail("The compiler could not be started in this browser.");
    asked.onmessage = (/** @type {MessageEvent<WorkerMessage>} */ { data }) => {
      if (data.kind === "progress") {
        onProgress(data.loaded, data.total);
      } else if (data.kind === "started") {
        timer = setTimeout(fail, kPageSeconds * 1000, `Compiling was stopped after ${kPageSeconds} s.`);
      } else if (data.kind === "failed") {
        fail(data.sentence);
      } else {
        clearTimeout(timer);
        resolve(data.answer);
      }
    };
    asked.postMessage({ version: site.compiler_version, sizes: site.compiler_files, parcel });
  });
}

/**
 * Rejects with an Error whose message is a sentence for the visitor. Errors in the source are part of the answer.
 * @param {Site} site
 * @param {Uint8Array} request An encoded CompileRequest.
 * @param {Map<string, Uint8Array>} files What the source may include, by absolute paths.
 * @param {OnProgress} onProgress Called while the compiler is fetched.
 * @returns {Promise<Uint8Array>} An encoded CompileAnswer.
 */
export async function compile(site, request, files, onProgress) {
  if (!site.compiler)
    throw new Error(
      "This site plays its own kernels, but has no compiler for yours. " +
        "Editing needs a site that was built with one, `warpwalk serve`, or Warpwalk on the desktop.",
    );
  const parcel = parcelOf(request, files);
  if (site.compiler === "server") return askServer(parcel);
  if (isBusy) await new Promise((resolve) => waiting.push(resolve));
  isBusy = true;
  try {
    return await askWorker(site, parcel, onProgress);
  } finally {
    isBusy = waiting.length > 0;
    waiting.pop()?.();
  }
}
