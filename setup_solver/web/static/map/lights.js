// Lights the places and lines that a finding or a garrison is about, and takes the cursor there.
import { lightLines } from "../bench/sheet.js";
import { $ } from "../dom.js";
import { emit, on } from "../game/state.js";
import { paint, shapesOf } from "./board.js";
import { goTo } from "./cursor.js";
import { zoomTo } from "./viewport.js";

export function light({ places = [], sheets = {} }, button = null) {
  for (const each of $("findings").querySelectorAll("button")) each.ariaPressed = each === button;
  paint("lit", places);
  lightLines(sheets);
  const middle = zoomTo(shapesOf(places));
  if (!middle) return;
  goTo(middle);
  emit("pick", middle.dataset.place);
  $("map").focus();
}

on("view", () => paint("lit", []));
