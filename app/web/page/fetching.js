// Fetches the site's large files, and unpacks them.

/**
 * What app/site/site.cpp writes as site.json.
 * @typedef {object} Site
 * @property {string} version
 * @property {Record<string, number>} files Their sizes, by name.
 * @property {"server" | "page" | null} compiler
 * @property {string} compiler_version
 * @property {Record<string, number>} compiler_files
 * @property {string[]} own The lecturer's files.
 */
/** @typedef {(loadedBytes: number, totalBytes: number) => void} OnProgress */

// A host may have several sites, whose caches and storage stay apart.
export const kSitePath = new URL(".", import.meta.url).pathname;

/**
 * With its version, so that no cache mixes the files of two.
 * @param {string} name
 * @param {string} version
 */
export const addressOf = (name, version) => new URL(`${name}?${version}`, import.meta.url);

/**
 * @param {string[]} names
 * @param {Record<string, number>} sizes
 * @param {OnProgress} onProgress
 * @returns {(address: URL) => Promise<Blob>}
 */
export function downloader(names, sizes, onProgress) {
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  return async (address) => {
    const response = await fetch(address);
    if (!response.ok || !response.body) throw new Error(`${address.pathname} has status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, out) {
        onProgress(Math.min((loaded += chunk.length), total), total);
        out.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).blob();
  };
}

/**
 * Some hosts have the browser inflate such a file on its way.
 * @param {Blob} file
 */
export async function inflated(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  const bytes = isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new Uint8Array(await new Response(bytes).arrayBuffer());
}

/**
 * The format of core/base/file_pack.h.
 * @param {Uint8Array} pack
 * @returns {[string, Uint8Array][]}
 */
export function unpacked(pack) {
  let at = pack.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
  return index.map(([name, size]) => [name, pack.subarray(at, (at += size))]);
}

/**
 * @param {MemoryFiles} FS
 * @param {string} file
 * @param {Uint8Array | string} bytes They are not copied.
 */
export function putFile(FS, file, bytes) {
  FS.mkdirTree(file.slice(0, file.lastIndexOf("/")));
  FS.writeFile(file, bytes, { canOwn: true });
}
