// The scorecard, with the rest of the balance report under it.
import { $, element } from "../dom.js";
import { state } from "../game/state.js";
import { download, fileStem } from "../transfer.js";
import { reportTab } from "./report.js";

function show(answer) {
  // Each report gets a frame of its own: one that has been hidden and given a new page may never be laid out.
  $("balance-page")?.remove();
  $("save-balance").hidden = !answer;
  if (!answer) return;
  const frame = element("iframe", { id: "balance-page", title: "Balance report", sandbox: "", srcdoc: answer.page });
  $("balance").append(frame);
  $("save-balance").onclick = () => download(`${fileStem(state.saved.name, "balance")}.html`, answer.page);
}

reportTab("balance", "Working out the balance report. You can go on setting up meanwhile.", show);
