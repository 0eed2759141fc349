// A tab whose report is worked out when it is looked at, and again whenever the scenario changes.
import { $ } from "../dom.js";
import { on, state } from "../game/state.js";
import { ask } from "../server.js";

/** `tab` is also the route. `show` takes the answer, or null while there is none. */
export function reportTab(tab, waitingNote, show) {
  const note = $(`${tab}-note`);
  let reportedOn = null;
  let running = false;

  async function refresh() {
    const key = state.view.board;
    if (state.tab !== tab || running || (key && key === reportedOn)) return;
    running = true;
    reportedOn = null;
    show(null);
    note.textContent = waitingNote;
    try {
      show(await ask(tab, { game: state.view.game }));
      note.textContent = "";
      reportedOn = key;
    } catch (error) {
      note.textContent = error.message;
    }
    running = false;
    if (state.view.board !== key) refresh();
  }

  on("view", refresh);
}
