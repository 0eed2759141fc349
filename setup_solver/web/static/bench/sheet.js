// Each side's text sheet, with its line numbers.
import { $, button, element } from "../dom.js";
import { on, sheetOf, state } from "../game/state.js";
import { commit, showSide, type } from "../game/store.js";

// An edit that takes more characters away than this is a step of history of its own.
const SMALL_EDIT = 20;
const [sheet, gutter] = [$("sheet"), $("sheet-lines")];
// By style, the lines to mark on each side's sheet.
const marks = { lit: {}, faulty: {} };
let shownSide = null;

function numberLines() {
  const count = sheet.value.split("\n").length;
  while (gutter.childElementCount > count) gutter.lastChild.remove();
  for (let line = gutter.childElementCount + 1; line <= count; line++) gutter.append(element("div", {}, String(line)));
}

function markLines() {
  for (const [style, sheets] of Object.entries(marks)) {
    for (const each of gutter.querySelectorAll(`.${style}`)) each.classList.remove(style);
    for (const line of sheets[state.side] ?? []) gutter.children[line - 1]?.classList.add(style);
  }
  for (const tab of $("sides").children) tab.classList.toggle("faulty", tab.textContent in marks.faulty);
}

function scrollTo(line) {
  if (line) sheet.scrollTop = line.offsetTop - 2 * line.offsetHeight;
}

/** Light some lines, given by side, and bring the first of them into sight. */
export function lightLines(sheets) {
  marks.lit = sheets;
  if (!(state.side in sheets)) showSide(Object.keys(sheets)[0] ?? state.side);
  markLines();
  scrollTo(gutter.querySelector(".lit"));
}

/** Replace the text, and bring the first line that differs into sight. */
function rewrite(text) {
  const before = shownSide === state.side ? sheet.value.split("\n") : [];
  const changed = text.split("\n").findIndex((line, index) => line !== before[index]);
  sheet.value = text;
  numberLines();
  scrollTo(gutter.children[changed]);
}

function showSides() {
  const sides = state.content.sheets.map((each) => each.side);
  if (sides.join() !== [...$("sides").children].map((tab) => tab.textContent).join()) {
    $("sides").replaceChildren(...sides.map((side) => button(side, () => showSide(side))));
  }
  for (const tab of $("sides").children) tab.ariaPressed = tab.textContent === state.side;
}

on("content", () => {
  const text = sheetOf(state.side).replace(/\r\n?/g, "\n");
  if (sheet.value !== text) rewrite(text);
  shownSide = state.side;
  showSides();
  numberLines();
  markLines();
});

on("view", ({ sections }) => {
  Object.assign(marks, { lit: {}, faulty: {} });
  for (const fault of sections.find((each) => each.name === "problems")?.entries ?? []) {
    for (const [side, lines] of Object.entries(fault.sheets)) (marks.faulty[side] ??= []).push(...lines);
  }
  markLines();
});

let overwritten = 0;
sheet.onbeforeinput = () => (overwritten = sheet.selectionEnd - sheet.selectionStart);
sheet.oninput = () => {
  const { content, side } = state;
  const isSmall = Math.max(overwritten, sheetOf(side).length - sheet.value.length) <= SMALL_EDIT;
  const sheets = content.sheets.map((each) => (each.side === side ? { side, text: sheet.value } : each));
  type({ ...content, sheets }, `Typed in the ${side} sheet`, isSmall);
};
sheet.onscroll = () => (gutter.style.translate = `0 ${-sheet.scrollTop}px`);
$("clear").onclick = () => commit(`Cleared the ${state.side} sheet`, { clear: true });
