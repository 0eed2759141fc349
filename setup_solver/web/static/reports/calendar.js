// The calendar of the war.
import { $, element, table } from "../dom.js";
import { reportTab } from "./report.js";

function show(answer) {
  const notes = (answer?.notes ?? []).map((each) => element("p", { className: "quiet" }, each));
  $("calendar-tables").replaceChildren(...(answer?.tables ?? []).map(table), ...notes);
}

reportTab("calendar", "Working out the calendar.", show);
