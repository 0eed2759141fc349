// Starts the workbench. Each module listens to the state, in the order of these imports.
import "./map/board.js";
import "./map/hand.js";
import "./map/tray.js";
import "./map/pointer.js";
import "./map/keyboard.js";
import "./map/threats.js";
import "./bench/verdict.js";
import "./bench/solver.js";
import "./bench/task-forces.js";
import "./forms/editor.js";
import "./map/corrections.js";
import "./game/facts.js";
import "./reports/balance.js";
import "./reports/calendar.js";
import { $, hideError, showError } from "./dom.js";
import { offerFormats } from "./game/files.js";
import { offerStarts, openFirst, recoverDrafts } from "./game/games.js";
import { offerScenarios } from "./game/scenario.js";
import { heed } from "./notices.js";
import { ask } from "./server.js";
import { limits } from "./transfer.js";

async function start() {
  const recovered = await recoverDrafts();
  const { scenarios, formats, largest_file, saved } = heed(await ask("start"));
  limits.largestFile = largest_file;
  offerScenarios(scenarios);
  offerStarts(scenarios);
  offerFormats(formats);
  await openFirst(saved, recovered);
  document.body.classList.remove("starting");
}

$("show-help").onclick = () => $("help-dialog").showModal();
$("error-close").onclick = hideError;
start().catch(showError);
