// The tab with the balance report, which is worked out when it is first looked at.
import { $ } from "./dom.js";
import { ask } from "./server.js";
import { on, state } from "./store.js";

let reportedOn = null;
let running = false;

async function refresh() {
  const { key } = state.board;
  if ($("balance").hidden || running || key === reportedOn) return;
  running = true;
  $("balance-page").hidden = true;
  $("balance-note").textContent = "Working out the balance report. You can go on setting up meanwhile.";
  try {
    $("balance-page").srcdoc = (await ask("balance", state.work)).page;
    $("balance-page").hidden = false;
    $("balance-note").textContent = "";
    reportedOn = key;
  } catch (error) {
    $("balance-note").textContent = error.message;
    reportedOn = null;
  }
  running = false;
  if (state.board.key !== key) refresh();
}

function showTab(isBalance) {
  $("bench").hidden = isBalance;
  $("balance").hidden = !isBalance;
  $("map-tab").ariaPressed = !isBalance;
  $("balance-tab").ariaPressed = isBalance;
  refresh();
}

on("board", refresh);
$("map-tab").onclick = () => showTab(false);
$("balance-tab").onclick = () => showTab(true);
