// The chosen nation, and the counters that it has yet to place.
import { $, counterPicture, element } from "../dom.js";
import { countChosen, held, letGo, pickUp, sizeOf } from "./hand.js";
import { on, state } from "../game/state.js";
import { commit, showSide } from "../game/store.js";

// What a counter of which there is no limit offers.
const PLENTY = 99;
const counters = new WeakMap();

/** What a button in the tray stands for. */
export const inTray = (node) => counters.get(node);

function chit(entry) {
  const left = entry.count * sizeOf(entry.unit);
  const badge = left > 1 && element("b", {}, String(left));
  const abroad = entry.abroad && element("i", {}, entry.abroad);
  const ariaLabel = left ? `${entry.label}, ${left} to place` : entry.label;
  const node = element("button", { className: "chit", ariaLabel }, counterPicture(entry.face), badge, entry.label, abroad);
  const units = [{ unit: entry.unit, count: entry.count ?? (entry.single ? 1 : PLENTY) }];
  const name = `${state.nation}: ${entry.label}`;
  counters.set(node, { nation: state.nation, units, from: null, name, node, usual: entry.usual });
  // The pointer picks counters up by itself, so this is for the keyboard, which goes on to name the place.
  node.onclick = (event) => {
    if (event.detail) return;
    pickUp(inTray(node));
    $("place").focus();
  };
  return node;
}

function showNations({ nations = [state.nation], left = {} }) {
  const options = nations.map((name) => new Option(left[name] ? `${name} (${left[name]})` : name, name));
  $("nation").replaceChildren(...options);
  $("nation").value = state.nation;
}

function keepInHand(chits) {
  const same = (each) => each.nation === held.nation && each.units[0].unit === held.units[0].unit;
  const again = chits.map(inTray).find(same);
  if (!again) return letGo();
  pickUp({ ...again, usual: Math.min(countChosen() || 1, again.units[0].count) });
}

on("view", (view) => {
  const chits = (view.tray?.counters ?? []).map(chit);
  showNations(view);
  $("tray-note").textContent = view.tray?.note ?? "Mend the sheet to go on.";
  $("tray-aside").textContent = view.tray?.aside ?? "";
  $("tray-counters").replaceChildren(...chits);
  if (held) keepInHand(chits);
});

$("nation").onchange = async () => {
  letGo();
  if (await commit("", { nation: $("nation").value })) showSide(state.view.side ?? state.side);
};
