// Choosing a scenario, loading one, and changing its facts.
import { $, element } from "./dom.js";
import { whenChosen } from "./files.js";
import { commit, on, state } from "./store.js";

const LOAD = "";
let shipped = [];

export function offerScenarios(scenarios) {
  shipped = scenarios;
}

function showScenarios() {
  const names = [...shipped, state.work.upload?.name].filter(Boolean);
  $("scenario").replaceChildren(...names.map((name) => new Option(name)), new Option("Load a scenario file…", LOAD));
  $("scenario").value = state.view.board ? state.board.source : null;
}

function control(fact) {
  if (fact.choices) {
    const select = element("select", {}, ...fact.choices.map((choice) => new Option(choice)));
    return Object.assign(select, { value: fact.value });
  }
  if (fact.min === undefined) return element("input", { type: "checkbox", checked: fact.value });
  return element("input", { type: "number", min: fact.min, max: fact.max, value: fact.value, placeholder: "unknown" });
}

async function setFact(name, value) {
  if (!(await commit({ change: { facts: { [name]: value } } }))) showFacts(state.board);
}

function factRow(fact) {
  const input = Object.assign(control(fact), { id: `fact-${fact.name}` });
  input.onchange = () => {
    if (!input.reportValidity()) return;
    setFact(fact.name, input.type === "checkbox" ? String(input.checked) : input.value || null);
  };
  const reset = fact.changed && element("button", { onclick: () => setFact(fact.name, null) }, "Reset");
  const label = element("label", { htmlFor: input.id, title: fact.name }, fact.about);
  return element("div", { className: fact.changed ? "fact changed" : "fact" }, label, reset, input);
}

function showFacts(board) {
  const focused = document.activeElement.id;
  const changed = board.facts.filter((fact) => fact.changed).length;
  $("show-facts").textContent = changed ? `Facts (${changed} changed)` : "Facts";
  $("scenario-about").textContent = board.about;
  $("facts").replaceChildren(...board.facts.map(factRow));
  if (focused.startsWith("fact-")) $(focused)?.focus();
}

on("board", showFacts);
on("view", showScenarios);
$("show-facts").onclick = () => $("facts-dialog").showModal();
$("scenario").onchange = () => {
  const scenario = $("scenario").value;
  showScenarios();
  if (scenario === LOAD) $("scenario-file").click();
  else commit({ change: { scenario } });
};
whenChosen($("scenario-file"), (upload) => commit({ work: { upload }, change: { scenario: upload.name } }));
