// Keeps the program's home folder in the browser's storage, which all tabs of this site share.
import { kSitePath, putFile } from "./fetching.js";

export const kHome = "/home/visitor";
const kName = `warpwalk ${kSitePath}`;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Format 1 has two stores, by a file's path: its `bytes`, and in `stamps` a number that is new at each write.
export function openDatabase() {
  const request = indexedDB.open(kName, 1);
  request.onupgradeneeded = () =>
    ["stamps", "bytes"].forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}

export class Home {
  /** @type {Map<string, {stamp: number, mark: string}>} Each file as this tab last read or stored it. */
  #known = new Map();
  /** @type {Map<string, string>} The marks of files that the program has not written since. */
  #seen = new Map();
  #files;
  #database;

  /**
   * @param {MemoryFiles} files
   * @param {IDBDatabase | null} database
   */
  constructor(files, database) {
    this.#files = files;
    this.#database = database;
    files.mkdirTree(kHome);
  }

  /**
   * Every file, with a mark that changes when it is written. Links are left out.
   * @param {Map<string, string>} marks
   */
  #marks(folder = kHome, marks = new Map()) {
    for (const name of this.#files.readdir(folder)) {
      if (name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      const { mode } = this.#files.lstat(path);
      if (this.#files.isDir(mode)) this.#marks(path, marks);
      else if (this.#files.isFile(mode)) marks.set(path, this.#markOf(path));
    }
    return marks;
  }

  /**
   * Takes in what other tabs have stored, calls `change`, and stores what is new. No other tab comes between.
   * @param {() => void} change
   */
  async exchange(change) {
    if (!this.#database) throw new Error("there is no storage");
    const transaction = this.#database.transaction(["stamps", "bytes"], "readwrite");
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
    const [stamps, bytes] = [transaction.objectStore("stamps"), transaction.objectStore("bytes")];
    await this.#takeIn(stamps, bytes);
    change();
    const stored = this.#store(stamps, bytes);
    if (!(await ended)) throw transaction.error;
    this.#known = stored;
  }

  /**
   * Puts files side by side, where they replace no others. Returns their paths.
   * @param {string[]} names
   * @param {Uint8Array[]} contents
   */
  add(names, contents) {
    const marks = this.#marks();
    const differs = (/** @type {string} */ file, /** @type {number} */ at) =>
      marks.has(file) && indexedDB.cmp(this.#files.readFile(file), contents[at]) !== 0;
    let paths = names.map((name) => `${kHome}/${name}`);
    for (let copy = 2; paths.some(differs); ++copy)
      paths = names.map((name) => `${kHome}/copy ${copy}/${name}`);
    paths.forEach((file, at) => this.#put(file, contents[at]));
    return paths;
  }

  // Those that the visitor has saved since the last call, and lessons' code that had to give way.
  takeSavedFiles() {
    const saved = [...this.#marks()].filter(
      ([file, mark]) =>
        this.#seen.get(file) !== mark && (!file.includes("/.") || /\/code-of-[^/]*\.txt$/.test(file)),
    );
    for (const [file, mark] of saved) this.#seen.set(file, mark);
    return saved.map(([file]) => file);
  }

  /**
   * @param {string} file
   * @param {Uint8Array} bytes
   */
  #put(file, bytes) {
    putFile(this.#files, file, bytes);
    this.#seen.set(file, this.#markOf(file));
  }

  /** @param {string} file */
  #markOf(file) {
    const { ino, size, mtime } = this.#files.lstat(file);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /**
   * @param {IDBObjectStore} stamps
   * @param {IDBObjectStore} bytes
   */
  async #takeIn(stamps, bytes) {
    const [paths, values] = await Promise.all([resultOf(stamps.getAllKeys()), resultOf(stamps.getAll())]);
    const theirs = new Map(paths.map((path, at) => [String(path), values[at]]));
    const changed = [...theirs].filter(([file, stamp]) => this.#known.get(file)?.stamp !== stamp);
    const contents = await Promise.all(changed.map(([file]) => resultOf(bytes.get(file))));
    const marks = this.#marks();
    const isChangedHere = (/** @type {string} */ file) =>
      marks.has(file) && marks.get(file) !== this.#known.get(file)?.mark;
    changed.forEach(([file, stamp], at) => {
      const keepsBoth = isChangedHere(file) && !file.includes("/.");
      if (keepsBoth) this.#put(file.replace(/[^/]*$/, "other-tab-$&"), contents[at]);
      else if (!isChangedHere(file)) this.#put(file, contents[at]);
      this.#known.set(file, { stamp, mark: isChangedHere(file) ? "" : this.#markOf(file) });
    });
    for (const file of this.#known.keys()) {
      if (theirs.has(file)) continue;
      // Where the browser has cleared everything, this tab stores it all again.
      if (theirs.size > 0 && marks.has(file) && !isChangedHere(file)) this.#files.unlink(file);
      this.#known.delete(file);
    }
  }

  /**
   * @param {IDBObjectStore} stamps
   * @param {IDBObjectStore} bytes
   */
  #store(stamps, bytes) {
    const stored = new Map();
    for (const [file, mark] of this.#marks()) {
      let entry = this.#known.get(file);
      if (entry?.mark !== mark) {
        entry = { stamp: Math.random(), mark };
        stamps.put(entry.stamp, file);
        bytes.put(this.#files.readFile(file), file);
      }
      stored.set(file, entry);
    }
    for (const file of this.#known.keys())
      if (!stored.has(file)) [stamps, bytes].forEach((store) => store.delete(file));
    return stored;
  }
}

// A tab locks the copy of its unsaved edits, so that another does not take it for a leftover.
// A page that came over plain HTTP has no locks.
/** @type {Map<string, () => void>} */
const releases = new Map();

export async function filesLockedElsewhere() {
  const held = (await navigator.locks?.query())?.held ?? [];
  return held.flatMap(({ name }) => (name?.startsWith(kName + kHome) ? [name.slice(kName.length)] : []));
}

/** @param {string} file */
export function lock(file) {
  const released = new Promise((release) => releases.set(file, () => release(null)));
  navigator.locks?.request(kName + file, () => released);
}

/** @param {string} file */
export const unlock = (file) => releases.get(file)?.();
