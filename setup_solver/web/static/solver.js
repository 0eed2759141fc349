// Generate, complete and fix. Each makes a proposal, which changes nothing until it is applied.
import { drawArrows, paint, shapesOf } from "./board.js";
import { $, items, showError } from "./dom.js";
import { letGo } from "./hand.js";
import { ask } from "./server.js";
import { commit, inTurn, on, state } from "./store.js";
import { reveal } from "./viewport.js";

const buttons = [...document.querySelectorAll("[data-solve]")];
let proposal = null;

function propose(next) {
  proposal = next;
  $("proposal").hidden = !next;
  $("proposal-summary").textContent = next?.summary ?? "";
  $("proposal-lines").replaceChildren(...items(next?.lines ?? []));
  $("apply").hidden = !next?.sheet;
  $("discard").hidden = Boolean(next?.running);
  $("discard").textContent = next?.sheet ? "Discard" : "Close";
  const moves = next?.moves ?? [];
  const places = moves.flatMap((move) => [move.from, move.to]);
  paint("lit", places);
  drawArrows(moves);
  reveal(shapesOf(places));
}

async function solve(task) {
  letGo();
  buttons.forEach((button) => (button.disabled = true));
  propose({ summary: "Working…", running: true });
  try {
    await inTurn(() => {});
    const { work } = state;
    const answer = await ask(`solve/${task}`, { ...work, nation: state.nation, scope: $("scope").value });
    const isCurrent = work.sheet === state.work.sheet && work.upload === state.work.upload;
    propose(isCurrent ? answer : { summary: "The sheet changed meanwhile. Ask again." });
    if (proposal.sheet) $("apply").focus();
  } catch (error) {
    propose(null);
    showError(error);
  } finally {
    buttons.forEach((button) => (button.disabled = false));
  }
}

on("view", () => {
  const scope = $("scope").value || "nation";
  const scopes = { nation: state.nation, sheet: "the sheet", all: "all nations" };
  $("scope").replaceChildren(...Object.entries(scopes).map(([value, name]) => new Option(name, value)));
  $("scope").value = scope;
  if (proposal && !proposal.running) propose(null);
});

for (const button of buttons) button.onclick = () => solve(button.dataset.solve);
$("apply").onclick = () => commit({ work: { sheet: proposal.sheet } });
$("discard").onclick = () => propose(null);
