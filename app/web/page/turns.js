// Gives the program's side loops (app/web/side_loops.cpp) their turns between the browser's other tasks.
// Where the browser can suspend WebAssembly, a long turn gives way too, so each runs on a stack of its own.

const kStackBytes = 4 << 20;

/** @type {(() => void)[]} */
const waiting = [];
const channel = new MessageChannel(); // A timer would wait 4 ms.
channel.port1.onmessage = () => waiting.shift()?.();

/** @returns {Promise<void>} */
const nextTask = () =>
  new Promise((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(null);
  });

export const suspend = WebAssembly.Suspending ? new WebAssembly.Suspending(nextTask) : () => {};

/**
 * @param {Program} program
 * @param {WebAssembly.Exports} exports
 * @returns {(loop: number) => Promise<void>} Pokes a loop.
 */
export function turnGiver(program, exports) {
  const plainTurns = /** @type {(loop: number) => unknown} */ (exports.take_turns);
  const takeTurns = WebAssembly.promising?.(plainTurns) ?? plainTurns;
  const poked = new Set();
  const running = new Set();
  /** @type {number[]} */
  const freeStacks = [];
  return async (loop) => {
    poked.add(loop);
    if (running.has(loop)) return;
    running.add(loop);
    do {
      await nextTask();
      poked.delete(loop);
      const stack = freeStacks.pop() ?? program._malloc(kStackBytes);
      if (stack === 0) throw new RangeError("out of memory");
      program.stackRestore((stack + kStackBytes) & ~15);
      await takeTurns(loop);
      freeStacks.push(stack);
    } while (poked.has(loop));
    running.delete(loop);
  };
}
