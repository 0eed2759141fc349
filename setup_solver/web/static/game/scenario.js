// Choosing a scenario, and loading one.
import { $ } from "../dom.js";
import { whenChosen } from "../transfer.js";
import { on, state } from "./state.js";
import { commit } from "./store.js";

const LOAD = "";
let shipped = [];

export function offerScenarios(scenarios) {
  shipped = scenarios;
}

function showScenarios() {
  const names = new Set([...shipped, ...Object.keys(state.content.files), state.content.scenario]);
  $("scenario").replaceChildren(...[...names].map((name) => new Option(name)), new Option("Load a scenario file…", LOAD));
  $("scenario").value = state.content.scenario;
}

export function loadScenario({ name, data }) {
  return commit(`Loaded ${name}`, { scenario: name, upload: { name, data } });
}

on("content", showScenarios);
$("scenario").onchange = () => {
  const scenario = $("scenario").value;
  showScenarios();
  if (scenario === LOAD) $("scenario-file").click();
  else commit(`Chose ${scenario}`, { scenario });
};
whenChosen($("scenario-file"), loadScenario);
