// xterm.js, fitted to the window, with the browser's own keys and clipboard.

import { ask } from "./dialog.js";

const { Terminal, CanvasAddon, Unicode11Addon } = window.xterm;
const [MAX_COLUMNS, MAX_ROWS, MIN_ROWS] = [500, 200, 24];
const [LARGEST_FONT, SMALLEST_FONT] = [17, 7];
const CLIPBOARD = 52;

export function openTerminal(element) {
  const terminal = new Terminal({
    allowProposedApi: true,
    scrollback: 10_000,
    fontFamily: 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", "Roboto Mono", monospace',
    macOptionClickForcesSelection: true,
    rescaleOverlappingGlyphs: true,
    theme: { background: "#0f1420" },
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.open(element);
  // This renderer draws blocks and lines itself, to the edges of their cells. A font leaves gaps.
  terminal.loadAddon(new CanvasAddon());
  terminal.attachCustomKeyEventHandler((event) => !isForTheBrowser(event, terminal));
  terminal.parser.registerOscHandler(CLIPBOARD, (data) => {
    copy(data.split(";")[1], terminal);
    return true;
  });
  fit(terminal, element);
  const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(terminal, element)));
  observer.observe(element);
  // A browser that emulates a phone misreports a resized canvas's pixels. A second fit mends that.
  observer.observe(terminal.element);
  return terminal;
}

/** The width and height of a cell, and the terminal's corner, in the page's pixels. */
export function cellsOf(terminal) {
  const { left, top, width, height } = terminal.element
    .querySelector(".xterm-screen")
    .getBoundingClientRect();
  return { left, top, width: width / terminal.cols, height: height / terminal.rows };
}

/** What an app printed after it left its screen. The terminal is then cleared. */
export async function takePrinted(terminal) {
  await new Promise((resolve) => terminal.write("", resolve));
  const buffer = terminal.buffer.normal;
  const lines = Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row));
  const text = lines.map((line) => (line.isWrapped ? "" : "\n") + line.translateToString(true));
  terminal.reset();
  return text.join("").trim();
}

/** The largest font that gives 80x24 or, on a phone that is held upright, 40x24. */
function fit(terminal, element) {
  const wanted = element.clientWidth >= 600 ? 80 : 40;
  let columns, rows;
  terminal.options.fontSize = SMALLEST_FONT; // Only a change has xterm.js measure anew.
  for (let size = LARGEST_FONT; size >= SMALLEST_FONT; size--) {
    terminal.options.fontSize = size;
    const cell = cellsOf(terminal);
    columns = Math.floor(element.clientWidth / cell.width);
    rows = Math.floor(element.clientHeight / cell.height);
    if (columns >= wanted && rows >= MIN_ROWS) break;
  }
  if (columns > 1 && rows > 1) {
    terminal.resize(Math.min(columns, MAX_COLUMNS), Math.min(rows, MAX_ROWS));
  }
}

function isForTheBrowser(event, terminal) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey && key === "c") return terminal.hasSelection();
  return event.ctrlKey ? "vrl+=-0".includes(key) : ["f5", "f11", "f12"].includes(key);
}

/** Without HTTPS, and in Safari, only a press on one of the page's own buttons may copy. */
async function copy(base64, terminal) {
  const text = new TextDecoder().decode(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    await ask("This browser needs one more press to copy.", ["Copy", "Cancel"], { shown: text });
    terminal.focus();
  }
}
