// Undo, redo, and the list of a game's versions.
import { $, button, element, guarded, timeOf } from "../dom.js";
import { ask } from "../server.js";
import { allKept, goToVersion } from "./keeper.js";
import { on, state } from "./state.js";
import { inTurn } from "./store.js";

const travel = (choose) => inTurn(() => goToVersion(choose));
export const undo = () => travel((saved) => saved.undo);
export const redo = () => travel((saved) => saved.redo);

function versionRow({ number, label, made, aside }) {
  const restore = async () => (await travel(() => number)) && $("history-dialog").close();
  const isCurrent = number === state.saved.current;
  const when = element("small", { className: "quiet" }, timeOf(made), aside && ", put aside for a change made elsewhere");
  const action = isCurrent ? element("strong", {}, "now") : button("Restore", restore, { ariaLabel: `Restore: ${label}` });
  return element("li", {}, element("span", {}, label, when), action);
}

on("saved", (saved) => {
  $("undo").disabled = !saved.undo;
  $("redo").disabled = !saved.redo;
});
$("undo").onclick = undo;
$("redo").onclick = redo;
$("show-history").onclick = guarded(async () => {
  await allKept();
  const { versions } = await ask(`games/${state.saved.id}/history`);
  $("versions").replaceChildren(...versions.map(versionRow));
  $("history-dialog").showModal();
});
