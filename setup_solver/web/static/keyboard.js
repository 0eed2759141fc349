// Setting up without a pointer: a cursor on the map, a place typed by name, and the shortcuts.
import { allShapes, describe, middleOf, paint, shapesOf } from "./board.js";
import { $, hideError, isTyping, showError } from "./dom.js";
import { actOn, held, letGo, putDown } from "./hand.js";
import { light } from "./lights.js";
import { ask } from "./server.js";
import { on, redo, state, undo } from "./store.js";
import { reveal, zoom } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let cursor = null;
// Rows are offset, so going straight up or down means keeping near the line on which one set out.
let plumbLine = 0;

function goTo(shape, keepLine = false) {
  if (!shape) return;
  cursor = shape.dataset.place;
  if (!keepLine) plumbLine = middleOf(shape).x;
  paint("cursor", [cursor]);
  describe(cursor);
  reveal([shape]);
}

function step([right, down]) {
  const [here] = shapesOf([cursor]);
  if (!here) return goTo(shapesOf([held?.from, ...(state.board.homes[state.nation] ?? [])])[0] ?? allShapes()[0]);
  const from = { x: down ? plumbLine : middleOf(here).x, y: middleOf(here).y };
  const ahead = allShapes().flatMap((shape) => {
    const [x, y] = [middleOf(shape).x - from.x, middleOf(shape).y - from.y];
    const along = x * right + y * down;
    return along > 1 ? [{ shape, cost: along + Math.abs(down ? x : 3 * y) }] : [];
  });
  goTo(ahead.sort((one, other) => one.cost - other.cost)[0]?.shape, Boolean(down));
}

function onMapKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) step(ARROWS[event.key]);
  else if (["Enter", " "].includes(event.key) && cursor) actOn(cursor);
  else if (["+", "="].includes(event.key)) zoom(1.4);
  else if (event.key === "-") zoom(1 / 1.4);
  else return;
  event.preventDefault();
}

function onPageKey(event) {
  const key = event.key?.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  if (key === "escape") {
    letGo();
    light({});
    hideError();
  }
  if (isTyping(event) || document.querySelector("dialog[open]")) return;
  if (command && key === "z") (event.shiftKey ? redo : undo)();
  else if (command && key === "y") redo();
  else if (["delete", "backspace"].includes(key)) putDown(null);
  else if (key === "/") $("place").focus();
  else return;
  event.preventDefault();
}

async function goToTypedPlace() {
  const { place, spots } = await ask("find", { ...state.work, place: $("place").value });
  $("place").value = "";
  hideError();
  if (held) await putDown(place);
  goTo(shapesOf([place, ...spots])[0]);
  $("map").focus();
}

on("board", (board) => $("places").replaceChildren(...board.places.map((name) => new Option(name))));
$("map").addEventListener("keydown", onMapKey);
addEventListener("keydown", onPageKey);
$("find").onsubmit = (event) => {
  event.preventDefault();
  if ($("place").value.trim()) goToTypedPlace().catch(showError);
  else $("map").focus();
};
