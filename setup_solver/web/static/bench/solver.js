// Generate, complete, best and fix. Each makes a proposal, which changes nothing until it is applied.
import { $, items, showError } from "../dom.js";
import { on, position, state } from "../game/state.js";
import { inTurn, replace } from "../game/store.js";
import { drawArrows, paint, shapesOf } from "../map/board.js";
import { letGo } from "../map/hand.js";
import { reveal } from "../map/viewport.js";
import { ask } from "../server.js";

const buttons = [...document.querySelectorAll("[data-solve]")];
let proposal = null;

function propose(next) {
  proposal = next;
  $("proposal").hidden = !next;
  $("proposal-summary").textContent = next?.summary ?? "";
  $("proposal-lines").replaceChildren(...items(next?.lines ?? []));
  $("apply").hidden = !next?.game;
  $("discard").hidden = Boolean(next?.running);
  $("discard").textContent = next?.game ? "Discard" : "Close";
  $("reading").scrollTop = 0;
  const moves = next?.moves ?? [];
  const places = moves.flatMap((move) => [move.from, move.to]);
  paint("lit", places);
  drawArrows(moves);
  reveal(shapesOf(places));
}

async function solve(button) {
  letGo();
  buttons.forEach((each) => (each.disabled = true));
  propose({ summary: button.dataset.waiting ?? "Working…", running: true });
  try {
    await inTurn(() => {});
    const { content } = state;
    const answer = await ask(`solve/${button.dataset.solve}`, { ...position(), scope: $("scope").value });
    const label = `Applied ${button.textContent}`;
    propose(content === state.content ? { ...answer, content, label } : { summary: "The game changed meanwhile. Ask again." });
    if (proposal.game) $("apply").focus();
  } catch (error) {
    propose(null);
    showError(error);
  } finally {
    buttons.forEach((each) => (each.disabled = false));
  }
}

function offerScopes() {
  const scope = $("scope").value || "nation";
  const scopes = { nation: state.nation, sheet: "nations on this sheet", side: `the ${state.side} side`, all: "all nations" };
  $("scope").replaceChildren(...Object.entries(scopes).map(([value, name]) => new Option(name, value)));
  $("scope").value = scope;
}

on("view", offerScopes);
on("content", () => {
  offerScopes();
  if (proposal && !proposal.running && proposal.content !== state.content) propose(null);
});

for (const each of buttons) each.onclick = () => solve(each);
$("apply").onclick = () => replace(proposal.game, proposal.label);
$("discard").onclick = () => propose(null);
