// What Emscripten's generated scripts offer, and the parts of WebAssembly that TypeScript lacks.

interface MemoryFiles {
  close(stream: object): void;
  getStream(descriptor: number): object;
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  lstat(file: string): { mode: number; ino: number; size: number; mtime: Date };
  mkdirTree(folder: string): void;
  open(file: string, flags: string): object;
  readFile(file: string): Uint8Array<ArrayBuffer>;
  readdir(folder: string): string[];
  unlink(file: string): void;
  writeFile(file: string, bytes: Uint8Array | string, options?: { canOwn: boolean }): void;
}

interface Program {
  FS: MemoryFiles;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  UTF8ToString(pointer: number): string;
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(top: number): void;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  _receive(json: number): void;
}

// One of the messages that app/web/bridge.h describes.
interface Message {
  kind: string;
  [field: string]: any;
}

declare namespace WebAssembly {
  const Suspending: (new (run: () => Promise<void>) => ImportValue) | undefined;
  const promising: (<Run>(run: Run) => Run) | undefined;
}
