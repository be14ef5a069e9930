// The picture on its canvas, its text and cells as elements over that, and the pointer.

/** @import { Picture, Send, Words } from "./protocol.d.ts" */
import { make, part } from "./dom.js";

/** The least room that the whole window is laid out for, in the picture's pixels. */
const WIDE = { width: 640, height: 310 };
const TALL = { width: 380, height: 560 };
/** On a cell narrower than this many CSS pixels, a finger first takes aim. */
const FINGER = 36;

/** @param {number} count */
const pixels = (count) => `calc(${count} * var(--px))`;

/** How many of the screen's pixels make one of the picture's. A whole number keeps the dithering even. */
function magnification() {
  const { clientWidth, clientHeight } = document.body;
  const least = clientWidth > clientHeight ? WIDE : TALL;
  const fitting = Math.min(clientWidth / least.width, clientHeight / least.height) * devicePixelRatio;
  return Math.max(1, Math.round(devicePixelRatio), Math.floor(fitting));
}

export class Board {
  #send;
  #room = part("room");
  #canvas = /** @type {HTMLCanvasElement} */ (part("picture"));
  #grid = part("cells");
  /** @type {HTMLElement[]} */
  #cells = [];
  /** The cell that a finger has chosen, and has yet to confirm. @type {HTMLElement | undefined} */
  #aim;
  #takesAim = false;
  #isAiming = false;
  #confirms = false;
  #tapAgain = "";
  #scale = 1;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const room = this.#room;
    room.addEventListener("pointerdown", (event) => this.#press(event));
    room.addEventListener("pointermove", (event) => this.#isAiming && this.#aimAt(this.#cellAt(event)));
    room.addEventListener("pointerup", (event) => this.#release(event));
    room.addEventListener("pointercancel", () => (this.#isAiming = false));
    // The click that follows a tap would press a button of any box that the tap has opened.
    room.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    room.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {Words} words */
  translate(words) {
    this.#grid.ariaLabel = words.board;
    this.#tapAgain = words.tapAgain;
  }

  /** Fits the picture to the window, now and whenever that changes. */
  fit() {
    const magnify = () => {
      this.#scale = magnification() / devicePixelRatio;
      // Menus and dialogs are larger than the picture's text where that is small, and the screen is fine enough.
      const ui = devicePixelRatio >= 2.5 && this.#scale < 1.2 ? this.#scale + 1 / devicePixelRatio : this.#scale;
      document.documentElement.style.setProperty("--px", `${this.#scale}px`);
      document.documentElement.style.setProperty("--ui", `${ui}px`);
    };
    const resize = () => {
      magnify();
      const { width, height } = this.#room.getBoundingClientRect();
      this.#send({ resize: [Math.ceil(width / this.#scale), Math.ceil(height / this.#scale)] });
    };
    magnify();
    new ResizeObserver(() => requestAnimationFrame(resize)).observe(this.#room);
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#grid.focus({ preventScroll: true, ...options });
  }

  /** @param {Picture} picture @param {ImageData} image */
  show({ size, lines, field, cells, cursor, takesAim }, image) {
    const canvas = this.#canvas;
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    Object.assign(canvas.style, { width: pixels(size[0]), height: pixels(size[1]) });
    canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);

    const spans = lines.map(({ x, y, text, colour }) => {
      const span = make("span", {}, text);
      Object.assign(span.style, { left: pixels(x), top: pixels(y), color: `rgb(${colour.join(" ")})` });
      return span;
    });
    part("lines").replaceChildren(...spans);

    const [left, top, width, height] = field.map(pixels);
    Object.assign(this.#grid.style, { left, top, width, height });
    if (this.#cells.length === 0) {
      const rows = cells.map((row) => row.map(([name]) => make("div", { role: "gridcell", id: name })));
      this.#grid.append(...rows.map((row) => make("div", { role: "row" }, ...row)));
      this.#cells = rows.flat();
    }
    cells.flat().forEach((words, index) => {
      const [cell, label] = [this.#cells[index], words.join(", ")];
      if (cell.ariaLabel !== label) cell.ariaLabel = label;
    });
    if (cursor === null) this.#grid.removeAttribute("aria-activedescendant");
    else this.#grid.setAttribute("aria-activedescendant", this.#cells[cursor].id);
    this.#takesAim = takesAim && this.#cells[0].offsetWidth < FINGER;
    if (!takesAim) this.#aimAt(undefined);
  }

  /** @param {PointerEvent} event @returns {[number, number]} */
  #place({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [Math.floor((clientX - left) / this.#scale), Math.floor((clientY - top) / this.#scale)];
  }

  /** @param {PointerEvent} event */
  #cellAt({ clientX, clientY }) {
    const element = document.elementFromPoint(clientX, clientY);
    return this.#cells.find((cell) => cell === element);
  }

  /** @param {HTMLElement | undefined} cell */
  #aimAt(cell) {
    if (cell === this.#aim) return;
    this.#aim?.classList.remove("aim");
    cell?.classList.add("aim");
    [this.#aim, this.#confirms] = [cell, false];
    const advice = part("advice");
    advice.textContent = cell ? `${cell.id}: ${this.#tapAgain}` : "";
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) return;
    const cell = this.#cellAt(event);
    this.#isAiming = this.#takesAim && event.pointerType === "touch" && cell !== undefined;
    this.#confirms = cell === this.#aim;
    this.#aimAt(this.#isAiming ? cell : undefined);
    if (!this.#isAiming) this.#send(event.button === 0 ? { press: this.#place(event) } : "cancel");
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!event.isPrimary || event.button !== 0) return;
    if (!this.#isAiming) {
      this.#send({ release: this.#place(event) });
    } else if (this.#confirms) {
      this.#aimAt(undefined);
      this.#send({ press: this.#place(event) });
    }
    this.#isAiming = false;
  }
}
