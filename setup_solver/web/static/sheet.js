// The text sheet, with its line numbers.
import { $, element } from "./dom.js";
import { commit, keep, on, state } from "./store.js";

const PAUSE = 250;
const [sheet, gutter] = [$("sheet"), $("sheet-lines")];
let waiting = null;

function numberLines() {
  const count = sheet.value.split("\n").length;
  while (gutter.childElementCount > count) gutter.lastChild.remove();
  for (let line = gutter.childElementCount + 1; line <= count; line++) gutter.append(element("div", {}, String(line)));
}

function markLines(style, lines) {
  for (const each of gutter.querySelectorAll(`.${style}`)) each.classList.remove(style);
  for (const line of lines) gutter.children[line - 1]?.classList.add(style);
}

function scrollTo(line) {
  if (line) sheet.scrollTop = line.offsetTop - 2 * line.offsetHeight;
}

export function lightLines(lines) {
  markLines("lit", lines);
  scrollTo(gutter.querySelector(".lit"));
}

/** Replace the text, and bring the first line that differs into sight. */
function rewrite(text) {
  const before = sheet.value.split("\n");
  const changed = text.split("\n").findIndex((line, index) => line !== before[index]);
  sheet.value = text;
  numberLines();
  scrollTo(gutter.children[changed]);
}

function sendTyping() {
  if (waiting === null) return;
  clearTimeout(waiting);
  waiting = null;
  commit({ work: { sheet: sheet.value }, typed: true });
}

on("view", (view, typed) => {
  if (!typed && waiting === null && sheet.value !== view.sheet) rewrite(view.sheet);
  numberLines();
  markLines("lit", []);
  markLines("faulty", view.faulty_lines);
});

sheet.oninput = () => {
  numberLines();
  clearTimeout(waiting);
  waiting = setTimeout(sendTyping, PAUSE);
};
sheet.onblur = sendTyping;
sheet.onscroll = () => (gutter.style.translate = `0 ${-sheet.scrollTop}px`);
addEventListener("pagehide", () => {
  if (state.work && (waiting !== null || state.kept !== state.work)) keep({ ...state.work, sheet: sheet.value });
});
