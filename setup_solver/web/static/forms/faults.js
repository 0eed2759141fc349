// Puts each fault of a file beside the field that has it.
import { element } from "../dom.js";

const isWithin = (path, start) => start.every((key, index) => key === path[index]);

/** Returns the faults that have no field in this form. */
export function showFaults(form, faults) {
  for (const each of form.querySelectorAll(".fault")) each.remove();
  for (const each of form.querySelectorAll("[aria-invalid]")) each.ariaInvalid = null;
  const fields = [...form.querySelectorAll("[data-path]")].map((node) => ({ node, path: JSON.parse(node.dataset.path) }));
  return faults.filter((fault) => {
    // The innermost comes last.
    const home = fields.findLast((each) => isWithin(fault.path, each.path))?.node;
    const input = home?.querySelector("input, select");
    if (input) input.ariaInvalid = true;
    home?.append(element("p", { className: "fault", role: "alert" }, input?.slip?.() || fault.reason));
    return !home;
  });
}

export const hasFaultsUnder = (faults, paths) => faults.some((fault) => paths.some((path) => isWithin(fault.path, path)));
