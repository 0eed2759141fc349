// The counter that has been picked up, from the tray or from the map.
import { countersAt, paint, shadeAllBut } from "./board.js";
import { $, showError } from "../dom.js";
import { ask } from "../server.js";
import { emit, on, position, state } from "../game/state.js";
import { commit, showSide } from "../game/store.js";

/** { nation, units: [{ unit, count }], from, name, node, usual }. `from` is null for the tray. */
export let held = null;

/** What a counter drawn on the map stands for. */
export function onMap(node) {
  const units = node.dataset.units.split("\n").map((line) => {
    const [, count, unit] = line.match(/^(\d+) (.*)$/);
    return { unit, count: Number(count) };
  });
  const name = node.querySelector("title").textContent;
  return { nation: node.dataset.nation, units, from: node.dataset.at, name, node };
}

const chosen = () => ($("hand-ship").value ? [held.units[$("hand-ship").value]] : held.units);

export const sizeOf = (unit) => state.board.factors[unit] ?? 1;
const isShip = ({ unit }) => state.board.ships.includes(unit.split("/")[0]);

export function shipName({ unit }) {
  const [type, factor, ...name] = unit.split("/");
  return name.join("") ? `${type}${factor} ${name.join("/")}` : type;
}

/** Light ships are counted in factors, as on a sheet. */
function offerCount() {
  const [{ unit, count }, ...others] = chosen();
  const size = sizeOf(unit);
  const hidden = others.length > 0 || count === 1;
  Object.assign($("hand-count"), { hidden, min: size, step: size, max: count * size, value: (held.usual ?? count) * size });
  $("hand-factors").hidden = hidden || !(unit in state.board.factors);
}

export const countChosen = () => Number($("hand-count").value) / sizeOf(chosen()[0].unit);

async function shadeClosedPlaces() {
  const asked = held;
  const units = chosen().map((each) => each.unit);
  const answer = await ask("places", { ...position(), nation: held.nation, units, from: held.from });
  if (held === asked) shadeAllBut(answer.places);
}

export function pickUp(counter) {
  held = counter;
  $("hand").hidden = !held;
  $("map").classList.toggle("holding", Boolean(held));
  $("place").placeholder = held ? "Put it in… ( / )" : "Find a place ( / )";
  document.querySelector(".counter.held")?.classList.remove("held");
  for (const chit of $("tray-counters").children) chit.ariaPressed = chit === held?.node;
  if (!held) return paint("closed", []);
  if (held.from) held.node.classList.add("held");
  $("hand-name").textContent = held.name;
  $("hand-return").hidden = !held.from;
  $("hand-force").hidden = !held.from || !held.units.every(isShip);
  $("hand-ship").hidden = held.units.length === 1;
  const ships = held.units.map((each, index) => new Option(shipName(each), index));
  $("hand-ship").replaceChildren(new Option("all ships", ""), ...ships);
  offerCount();
  shadeClosedPlaces().catch(showError);
}

export const letGo = () => pickUp(null);

/** Put the counter in a place; null is the tray. */
export async function putDown(to) {
  if (!held) return false;
  if (to === held.from) return letGo();
  if (!$("hand-count").hidden && !$("hand-count").reportValidity()) return false;
  const { nation, from, name, units } = held;
  const counted = (each) => ($("hand-count").hidden ? each.count : countChosen());
  const moves = chosen().map((each) => ({ nation, unit: each.unit, count: counted(each), from, to }));
  // The hand is emptied now and not on the answer, or a second click would place the same counter again.
  const left = from ? 0 : units[0].count - moves[0].count;
  if (left) pickUp({ ...held, units: [{ ...units[0], count: left }], usual: Math.min(moves[0].count, left) });
  else letGo();
  const isMoved = await commit(`${name} to ${to ?? "the tray"}`, { moves });
  if (isMoved && nation === state.nation) showSide(state.view.side);
  return isMoved;
}

/** A click or Enter on a place: put down what is held, or pick up a counter there. */
export function actOn(place, clicked) {
  if (held && held.from !== place) return putDown(place);
  emit("pick", place);
  emit("click", place);
  if ($("map").classList.contains("correcting")) return;
  const counters = countersAt(place);
  const next = clicked ?? counters[counters.indexOf(held?.node) + 1];
  return pickUp(next && next !== held?.node ? onMap(next) : null);
}

// A counter from the tray stays in hand while there are more like it: the tray picks it up again.
on("view", () => {
  if (!held || held.from) letGo();
});
$("hand-ship").onchange = () => {
  offerCount();
  shadeClosedPlaces().catch(showError);
};
$("hand-return").onclick = () => putDown(null);
$("hand-drop").onclick = letGo;
