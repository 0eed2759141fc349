// Puts each fault of a file beside the field that has it.
import { element } from "../dom.js";

const isWithin = (path, start) => start.every((key, index) => key === path[index]);

/** The server words a fault for a file. A blank or a number that is none is better said as for a form. */
function showAt(home, reason) {
  const blanks = [...home.querySelectorAll(".required")].filter((each) => !each.querySelector("input, select").value);
  const input = (blanks[0] ?? home).querySelector("input, select");
  const labels = blanks.map((each) => each.querySelector("label").textContent);
  const words = blanks.length ? `Still to fill in: ${labels.join(", ")}.` : input?.slip?.() || reason;
  if (input) input.ariaInvalid = true;
  if (home.lastChild.textContent !== words) home.append(element("p", { className: "fault", role: "alert" }, words));
}

/** Returns the faults that have no field in this form. */
export function showFaults(form, faults) {
  for (const each of form.querySelectorAll(".fault")) each.remove();
  for (const each of form.querySelectorAll("[aria-invalid]")) each.ariaInvalid = null;
  const fields = [...form.querySelectorAll("[data-path]")].map((node) => ({ node, path: JSON.parse(node.dataset.path) }));
  return faults.filter((fault) => {
    // The innermost comes last.
    const home = fields.findLast((each) => isWithin(fault.path, each.path))?.node;
    if (home) showAt(home, fault.reason);
    return !home;
  });
}

export const hasFaultsUnder = (faults, paths) => faults.some((fault) => paths.some((path) => isWithin(fault.path, path)));
