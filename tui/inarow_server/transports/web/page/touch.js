// Fingers and a phone's keyboard, which xterm.js hardly supports.

import { cellsOf } from "./terminal.js";

const [LEFT_BUTTON, WHEEL_UP, WHEEL_DOWN] = [0, 64, 65];
const TAP_PIXELS = 12;
// A phone sends nothing for Backspace in an empty field, so each field holds some spaces.
const PADDING = " ".repeat(40);

function mouse(terminal, button, { clientX, clientY }, ending = "M") {
  const cells = cellsOf(terminal);
  const column = Math.floor((clientX - cells.left) / cells.width) + 1;
  const row = Math.floor((clientY - cells.top) / cells.height) + 1;
  terminal.input(`\x1b[<${button};${column};${row}${ending}`);
}

function click(terminal, place) {
  mouse(terminal, LEFT_BUTTON, place);
  mouse(terminal, LEFT_BUTTON, place, "m");
}

/** A tap is a click, with no hovering before it, and a swipe turns the wheel. */
export function followFingers(terminal) {
  const screen = terminal.element.querySelector(".xterm-screen");
  let start = null;
  let scrolledTo, hasMoved;
  screen.addEventListener("touchstart", ({ touches }) => {
    const { clientX, clientY } = touches[0];
    start = touches.length === 1 ? { clientX, clientY } : null;
    [scrolledTo, hasMoved] = [clientY, false];
  });
  screen.addEventListener("touchmove", ({ touches: [{ clientX, clientY }] }) => {
    if (!start) return;
    hasMoved ||= Math.hypot(clientX - start.clientX, clientY - start.clientY) > TAP_PIXELS;
    if (Math.abs(clientY - scrolledTo) >= 2 * cellsOf(terminal).height) {
      mouse(terminal, clientY > scrolledTo ? WHEEL_UP : WHEEL_DOWN, start);
      scrolledTo = clientY;
    }
  });
  screen.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault(); // Or mouse events would follow.
    if (start && !hasMoved) click(terminal, start);
    start = null;
  });
}

/**
 * An unseen field lies over each of the app's text boxes. A tap on it brings up the keyboard, and
 * a long press offers to paste, as on any page.
 */
export class TextBoxes {
  #fields = [];
  #boxes = [];
  #focused = -1;

  constructor(terminal) {
    this.terminal = terminal;
    terminal.textarea.inputMode = "none";
  }

  /** Each box is [x, y, width, height] in cells. `focused` is the number of one, or -1. */
  show(boxes, focused) {
    const hadKeyboard = this.#fields.includes(document.activeElement);
    while (this.#fields.length > boxes.length) this.#fields.pop().remove();
    while (this.#fields.length < boxes.length) this.#fields.push(this.#newField());
    this.#boxes = boxes;
    this.#place();
    if (focused < 0 && hadKeyboard) this.terminal.focus();
    else if (focused >= 0 && focused !== this.#focused) this.#fields[focused].focus();
    this.#focused = focused;
  }

  #place() {
    const cells = cellsOf(this.terminal);
    this.#boxes.forEach(([x, y, width, height], number) => {
      Object.assign(this.#fields[number].style, {
        left: `${cells.left + x * cells.width}px`,
        top: `${cells.top + y * cells.height}px`,
        width: `${width * cells.width}px`,
        height: `${height * cells.height}px`,
      });
    });
  }

  #newField() {
    const field = document.body.appendChild(document.createElement("input"));
    Object.assign(field, { className: "text-box", autocomplete: "off", enterKeyHint: "go" });
    let sent;
    const reset = () => {
      field.value = sent = PADDING;
      field.setSelectionRange(sent.length, sent.length);
    };
    reset();
    field.addEventListener("focus", reset);
    field.addEventListener("click", (event) => {
      reset();
      click(this.terminal, event);
    });
    // Keyboards that predict rewrite whole words, so what is sent is the difference.
    field.addEventListener("input", () => {
      this.terminal.input(keysBetween(sent, field.value));
      sent = field.value;
      if (!sent) reset();
    });
    field.addEventListener("paste", (event) => {
      event.preventDefault();
      this.terminal.paste(event.clipboardData.getData("text"));
      reset();
    });
    field.addEventListener("keydown", (event) => {
      const key = { Enter: "\r", Escape: "\x1b", Tab: "\t" }[event.key];
      if (key && !event.isComposing) {
        event.preventDefault();
        this.terminal.input(key);
        reset();
      }
    });
    return field;
  }
}

function keysBetween(oldText, newText) {
  const [before, after] = [[...oldText], [...newText]];
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  return "\x7f".repeat(before.length - shared) + after.slice(shared).join("");
}
