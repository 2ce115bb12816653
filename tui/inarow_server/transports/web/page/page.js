// A visit: getting in, carrying the terminal's bytes, and coming back after a drop.
// listener.py and tab.py describe the server's side.

import { ask, choose } from "./dialog.js";
import { openTerminal, takePrinted } from "./terminal.js";
import { TextBoxes, followFingers } from "./touch.js";

const REPORT = 7373; // The number of the escape sequence that browser_report.py writes.
const [FOCUS_IN, FOCUS_OUT] = ["\x1b[I", "\x1b[O"];
const SILENCE_MS = 12_000;
const LONGEST_WAIT_MS = 5_000;
const PIECE_BYTES = 16_384;
const LINK_WORDS =
  "A link code adds this browser to a member's account. " +
  "Use only a code that you asked for yourself, or that the host gave you.";

const waiting = document.getElementById("waiting");
const terminal = openTerminal(document.getElementById("terminal"));
const textBoxes = matchMedia("(pointer: coarse)").matches ? new TextBoxes(terminal) : null;
let socket = null;
let typedEarly = [];

// The history's entry outlasts a reload. `tab` finds the app again; failing that, the next app
// opens at `place`, which is at first the link's code.
const [, verb, code = ""] = location.pathname.split("/");
let state = history.state ?? { tab: newId(), place: verb === "join" ? code : "" };

function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function remember(change, path = location.pathname) {
  state = { ...state, ...change };
  history.replaceState(state, "", path);
}

function send(text) {
  const bytes = new TextEncoder().encode(text);
  if (socket?.readyState !== WebSocket.OPEN) {
    typedEarly?.push(text);
    return;
  }
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    socket.send(bytes.subarray(start, start + PIECE_BYTES));
  }
}

function sendSize() {
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify([terminal.cols, terminal.rows]));
  }
}

function takeReport(json) {
  const { place, boxes, focused, background } = JSON.parse(json);
  document.body.style.background = background;
  textBoxes?.show(boxes, focused);
  if (place !== null && (place !== state.place || location.pathname !== "/")) {
    remember({ place }, "/");
  }
  return true;
}

function post(path, body) {
  const signal = AbortSignal.timeout(SILENCE_MS);
  return fetch(path, { method: "POST", body: JSON.stringify(body), signal });
}

/** Ask for a link code until one is taken or, if `mayCancel`, the visitor gives up. */
async function link(words, code, mayCancel) {
  const labels = mayCancel ? ["Use this code", "Cancel"] : ["Use this code"];
  for (;;) {
    const form = await ask(words, labels, { code });
    if (form.choice !== 0) return;
    code = form.code;
    try {
      let response = await post("/link", { code });
      if (response.status === 409) {
        const name = await response.text();
        const { choice } = await ask(
          `This browser is ${name}. Does the code belong to the same person?`,
          [`No: this browser stops being ${name}`, "Yes: merge the two accounts", "Cancel"],
        );
        if (choice > 1) continue;
        response = await post("/link", { code, merge: choice === 1 });
      }
      if (response.ok) return;
      words = response.status === 403 ? await response.text() : "The server did not take that.";
    } catch {
      words = "The server cannot be reached. Try again in a moment.";
    }
  }
}

/** Resolves, when the socket has closed, to the server's last words, or to null after a drop. */
function carry(onFirstFrame) {
  const query = { tab: state.tab, code: state.place, columns: terminal.cols, rows: terminal.rows };
  const url = `${location.origin.replace("http", "ws")}/socket?${new URLSearchParams(query)}`;
  const own = (socket = Object.assign(new WebSocket(url), { binaryType: "arraybuffer" }));
  return new Promise((resolve) => {
    let silence;
    const finish = (ending) => {
      clearTimeout(silence);
      own.onopen = own.onmessage = own.onclose = socket = null;
      own.close(ending ? 1000 : 4000); // The server keeps the app for a page that means to return.
      resolve(ending);
    };
    const hear = () => {
      clearTimeout(silence);
      silence = setTimeout(() => finish(null), SILENCE_MS);
    };
    hear();
    own.onclose = () => finish(null);
    own.onopen = () => {
      if (terminal.cols !== query.columns || terminal.rows !== query.rows) sendSize();
      // Keys typed before the first screen are kept. After a drop, the board may have changed.
      const early = typedEarly?.join("") ?? "";
      typedEarly = null;
      send(early);
    };
    own.onmessage = ({ data }) => {
      hear();
      if (typeof data !== "string") {
        terminal.write(new Uint8Array(data));
        onFirstFrame();
      } else if (JSON.parse(data).end) {
        finish(JSON.parse(data));
      }
    };
  });
}

/** Resolves after that long, or as soon as the network or the visitor is back. */
function pause(milliseconds) {
  return new Promise((resolve) => {
    const stop = new AbortController();
    const done = () => resolve(stop.abort());
    setTimeout(done, milliseconds);
    addEventListener("online", done, { signal: stop.signal });
    document.addEventListener("visibilitychange", done, { signal: stop.signal });
  });
}

/** A visit that ended while the page was hidden begins again when it is seen. */
async function offerReturn(words) {
  const stop = new AbortController();
  if (document.hidden) {
    document.addEventListener("visibilitychange", () => choose(0), { signal: stop.signal });
  }
  await ask(words, ["Connect again"]);
  stop.abort();
}

async function visit() {
  if (verb === "link") {
    await link(LINK_WORDS, code, true);
    remember({}, "/");
  }
  remember({});
  for (let wait = 0; ; ) {
    if (!document.activeElement.matches(".text-box")) terminal.focus();
    const response = await post("/session").catch(() => null);
    if (response?.status === 403) {
      waiting.hidden = true;
      await link(`${await response.text()} Its code goes here, or one from your account.`, "", false);
      continue;
    }
    const ending = response?.ok ? await carry(() => ([wait, waiting.hidden] = [0, true])) : null;
    if (ending) {
      remember({ tab: newId() });
      textBoxes?.show([], -1);
      const shown = await takePrinted(terminal);
      if (shown) await ask("The server could not save everything.", ["Copy", "Close"], { shown });
    }
    waiting.hidden = Boolean(ending && !ending.again);
    if (waiting.hidden) await offerReturn(ending.end);
    else await pause(wait);
    wait = Math.min(LONGEST_WAIT_MS, 2 * wait + 250);
  }
}

// The app ignores the click that gives it the focus. xterm.js would report each move between the
// page's own fields, so only the window's focus is reported, and never a phone's.
terminal.onData((text) => text !== FOCUS_IN && text !== FOCUS_OUT && send(text));
if (!textBoxes) {
  addEventListener("focus", () => socket && !typedEarly && send(FOCUS_IN));
  addEventListener("blur", () => socket && !typedEarly && send(FOCUS_OUT));
}
terminal.onResize(sendSize);
terminal.onBell(() => document.hidden && (document.title = "● inarow"));
terminal.parser.registerOscHandler(REPORT, takeReport);
document.addEventListener("visibilitychange", () => (document.title = "inarow"));
document.getElementById("terminal").addEventListener("click", () => terminal.focus());
followFingers(terminal);
visit();
