// Starts the workbench. Each module listens to the store, in the order of these imports.
import "./board.js";
import "./hand.js";
import "./tray.js";
import "./pointer.js";
import "./keyboard.js";
import "./verdict.js";
import "./solver.js";
import "./balance.js";
import { $, hideError, showError } from "./dom.js";
import { offerFormats } from "./files.js";
import { offerScenarios } from "./scenario.js";
import { ask } from "./server.js";
import { commit, redo, undo } from "./store.js";

async function start() {
  const { scenarios, formats, largest_file, work: { nation, ...work } } = await ask("start");
  offerScenarios(scenarios);
  offerFormats(formats, largest_file);
  $("sheet").value = work.sheet;
  await commit({ work, change: { nation } });
}

$("undo").onclick = undo;
$("redo").onclick = redo;
$("new").onclick = () => commit({ change: { clear: true } });
$("show-help").onclick = () => $("help-dialog").showModal();
$("error-close").onclick = hideError;
start().catch(showError);
