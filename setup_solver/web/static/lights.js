// Lights the places and lines that a finding or a garrison is about.
import { paint, shapesOf } from "./board.js";
import { $ } from "./dom.js";
import { lightLines } from "./sheet.js";
import { on } from "./store.js";
import { reveal } from "./viewport.js";

export function light({ places = [], lines = [] }, button = null) {
  for (const each of $("findings").querySelectorAll("button")) each.ariaPressed = each === button;
  paint("lit", places);
  reveal(shapesOf(places));
  lightLines(lines);
}

on("view", () => paint("lit", []));
