// The first-turn odds, which follow each move, and the attack on the hex that is picked.
import { $, element, guarded, items } from "../dom.js";
import { on, position, state } from "../game/state.js";
import { refresh } from "../game/store.js";
import { ask } from "../server.js";
import { drawLayers } from "./board.js";
import { light } from "./lights.js";

const NO_LAYERS = { odds: "", attack: "", "odds-labels": "" };

function lead(entry) {
  const node = element("button", { className: "finding" }, entry.message);
  node.onclick = () => light(entry);
  return node;
}

function show(threats) {
  $("threats").hidden = !threats;
  $("map").classList.toggle("odds", Boolean(threats));
  drawLayers(threats?.layers ?? NO_LAYERS);
  if (!threats) return;
  $("threats-headline").textContent = threats.headline;
  $("leads").replaceChildren(...threats.leads.map(lead));
  $("attack").replaceChildren(...items(threats.attack));
  $("threats-notes").replaceChildren(...items(threats.notes));
}

/** A pick changes only the attack that is drawn, so a counter in hand stays there. */
async function pick(place) {
  const { view, picked } = state;
  state.picked = place;
  if (!view?.threats || place === picked) return;
  const threats = await ask("threats", { ...position(), game: view.game, picked: place });
  if (state.view === view && state.picked === place) show(threats);
}

on("view", (view) => show(view.threats));
on("pick", guarded(pick));
$("show-threats").onclick = () => {
  $("show-threats").ariaPressed = state.threats = !state.threats;
  $("reading").scrollTop = 0;
  refresh();
};
