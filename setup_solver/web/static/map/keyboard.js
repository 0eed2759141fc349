// Setting up without a pointer: the keys on the map, a place typed by name, and the shortcuts.
import { $, guarded, hideError, isTyping } from "../dom.js";
import { redo, undo } from "../game/history.js";
import { emit, on, position } from "../game/state.js";
import { ask } from "../server.js";
import { shapesOf } from "./board.js";
import { cursor, goTo, step } from "./cursor.js";
import { actOn, held, letGo, putDown } from "./hand.js";
import { light } from "./lights.js";
import { zoom } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function onMapKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) step(ARROWS[event.key], held?.from);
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
    emit("pick", null);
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
  const { place, spots } = await ask("find", { ...position(), place: $("place").value });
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
  if ($("place").value.trim()) guarded(goToTypedPlace)();
  else $("map").focus();
};
