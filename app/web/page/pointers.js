// Turns the mouse, the wheel and fingers into the program's input (app/web/page_input.cpp).

const kTapReach = 8; // In CSS pixels, as the next is.
const kNotchOfScrolling = 55; // As in render/ui/imgui_bridge.cpp.
const kNotchOfPinching = 0.25; // The logarithm of the zoom.

/** @typedef {{x: number, y: number}} Point */

export class Pointers {
  /** @type {number[][]} The areas that scroll, as x, y, width and height in the canvas's pixels. */
  scrollable = [];
  /** @type {Map<number, Point>} */
  #touching = new Map();
  /** @type {"none" | "pressing" | "undecided" | "scrolling" | "pinching"} */
  #gesture = "none";
  #send;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(fields: object) => void} send
   * @param {() => boolean} takesWheel
   */
  constructor(canvas, send, takesWheel) {
    this.#send = send;
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#down(event);
    });
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#up(event));
    canvas.addEventListener(
      "pointerleave",
      (event) => event.pointerType === "mouse" && send({ type: "leave" }),
    );
    const turn = (/** @type {WheelEvent} */ event) => {
      if (!takesWheel()) return;
      event.preventDefault();
      const notch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -100 : -3;
      send({ type: "wheel", x: event.deltaX / notch, y: event.deltaY / notch });
    };
    canvas.addEventListener("wheel", turn, { passive: false });
  }

  /** @param {Point} point */
  #pointAt({ x, y }) {
    this.#send({ type: "move", x: x * devicePixelRatio, y: y * devicePixelRatio });
  }

  /**
   * @param {"press" | "release"} type
   * @param {PointerEvent} event
   */
  #button(type, { timeStamp, shiftKey }) {
    this.#send({ type, seconds: timeStamp / 1000, shift: shiftKey });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#touching.set(event.pointerId, { x: event.x, y: event.y });
    if (this.#touching.size > 1) {
      if (this.#gesture === "pressing") this.#button("release", event);
      this.#gesture = "pinching";
      return;
    }
    this.#pointAt(event);
    const [x, y] = [event.x * devicePixelRatio, event.y * devicePixelRatio];
    const mayScroll = this.scrollable.some(
      ([left, top, w, h]) => x >= left && x < left + w && y >= top && y < top + h,
    );
    this.#gesture = event.pointerType === "touch" && mayScroll ? "undecided" : "pressing";
    if (this.#gesture === "pressing") this.#button("press", event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#touching.get(event.pointerId);
    if (!before || this.#gesture === "pressing") return this.#pointAt(event);
    const distance = (/** @type {Point} */ a, /** @type {Point} */ b) => Math.hypot(a.x - b.x, a.y - b.y);
    if (this.#gesture === "undecided" && distance(event, before) < kTapReach) return;
    this.#touching.set(event.pointerId, { x: event.x, y: event.y });
    if (this.#gesture !== "pinching") {
      this.#gesture = "scrolling";
      const [x, y] = [(event.x - before.x) / kNotchOfScrolling, (event.y - before.y) / kNotchOfScrolling];
      return this.#send({ type: "wheel", x, y });
    }
    const other = [...this.#touching].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    this.#pointAt({ x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 });
    const zoom = (distance(event, other) + 1) / (distance(before, other) + 1);
    this.#send({ type: "wheel", x: 0, y: Math.log(zoom) / kNotchOfPinching });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#touching.delete(event.pointerId) || this.#touching.size > 0) return;
    const isTap = this.#gesture === "undecided" && event.type === "pointerup";
    if (isTap) this.#button("press", event);
    if (isTap || this.#gesture === "pressing") this.#button("release", event);
    this.#gesture = "none";
  }
}
