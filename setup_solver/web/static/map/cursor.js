// The keyboard's cursor on the map.
import { on, state } from "../game/state.js";
import { allShapes, describe, paint, shapesOf } from "./board.js";
import { middleOf, reveal } from "./viewport.js";

export let cursor = null;
// Rows are offset, so going straight up or down means keeping near the line on which one set out.
let plumbLine = 0;

export const showCursor = () => paint("cursor", [cursor]);

export function setCursor(shape, keepLine = false) {
  cursor = shape.dataset.place;
  if (!keepLine) plumbLine = middleOf(shape).x;
  showCursor();
  describe(cursor);
}

export function goTo(shape, keepLine = false) {
  if (!shape) return;
  setCursor(shape, keepLine);
  reveal([shape]);
}

/** Move one place in a direction. The first step goes to `start`, or else to the nation's ground. */
export function step([right, down], start) {
  const [here] = shapesOf([cursor]);
  if (!here) return goTo(shapesOf([start, ...(state.board.homes[state.nation] ?? [])])[0] ?? allShapes()[0]);
  const from = { x: down ? plumbLine : middleOf(here).x, y: middleOf(here).y };
  const ahead = allShapes().flatMap((shape) => {
    const [x, y] = [middleOf(shape).x - from.x, middleOf(shape).y - from.y];
    const along = x * right + y * down;
    return along > 1 ? [{ shape, cost: along + Math.abs(down ? x : 3 * y) }] : [];
  });
  goTo(ahead.sort((one, other) => one.cost - other.cost)[0]?.shape, Boolean(down));
}

on("view", showCursor);
