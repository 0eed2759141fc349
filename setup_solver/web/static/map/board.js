// The server's drawing of the map, and the highlights laid over it.
import { $, svgElement } from "../dom.js";
import { on, state } from "../game/state.js";
import { adopt, middleOf, overview, zoomTo } from "./viewport.js";

const frame = $("map");
const layer = (name) => frame.querySelector(`[data-layer="${name}"]`);
let shapes = new Map();
let shownNation = null;

export const allShapes = () => [...shapes.values()];
export const shapesOf = (names) => names.map((name) => shapes.get(name)).filter(Boolean);
export const countersAt = (name) => [...layer("counters").children].filter((each) => each.dataset.at === name);

/** The place that an element stands for: a hex, a counter, a city's name, or a panel's row or title. */
export function placeOf(target) {
  const owner = target?.closest("[data-at], [data-place], [data-for], [data-panel]");
  const data = (owner?.dataset.panel ? owner.querySelector("[data-place]") : owner)?.dataset;
  return data?.at ?? data?.place ?? data?.for;
}

export function drawLayers(drawings) {
  for (const [name, drawing] of Object.entries(drawings)) layer(name).innerHTML = drawing;
}

function overlay(style, steps, parent) {
  frame.querySelector(`path.${style}`)?.remove();
  if (steps) parent.append(svgElement("path", { class: style, d: steps }));
}

/** Paint places in one style: "lit", "closed" or "cursor". It replaces the last painting in that style. */
export function paint(style, names) {
  overlay(style, shapesOf(names).map((shape) => shape.getAttribute("d")).join(""), layer("highlights"));
}

export function shadeAllBut(open) {
  const kept = new Set(open);
  paint("closed", [...shapes.keys()].filter((name) => !kept.has(name)));
}

export function drawArrows(moves) {
  const ends = moves.map((move) => shapesOf([move.from, move.to]).map(middleOf)).filter((pair) => pair.length === 2);
  const steps = ends.map(([from, to]) => {
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const barb = (turn) => `M${to.x} ${to.y}l${-18 * Math.cos(angle + turn)} ${-18 * Math.sin(angle + turn)}`;
    return `M${from.x} ${from.y}L${to.x} ${to.y}${barb(0.5)}${barb(-0.5)}`;
  });
  overlay("move", steps.join(""), layer("marks"));
}

/** Say in the line under the map what a place is, and what stands there. */
export function describe(name) {
  const parts = name ? [...shapesOf([name]), ...countersAt(name)] : [];
  $("whereabouts").textContent = parts.map((each) => each.querySelector("title").textContent).join(" · ");
}

function findShapes() {
  shapes = new Map([...frame.querySelectorAll("[data-place]")].map((shape) => [shape.dataset.place, shape]));
}

const seeNation = () => zoomTo(shapesOf(state.board.homes[state.nation] ?? []));

on("board", (board) => {
  frame.innerHTML = board.map;
  frame.firstElementChild.removeAttribute("role");
  findShapes();
  adopt();
});

on("view", (view) => {
  frame.classList.toggle("stale", !view.layers);
  drawLayers(view.layers ?? {});
  findShapes();
  if (state.tab !== "bench") return;
  if (shownNation !== state.nation && !frame.classList.contains("holding") && !seeNation()) zoomTo(allShapes());
  shownNation = state.nation;
});

$("see-nation").onclick = seeNation;
$("see-europe").onclick = () => overview([layer("board")]);
$("see-pacific").onclick = () => overview([layer("panels")]);
