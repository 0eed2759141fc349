// Says whether the work is kept. It says so only once the server has confirmed all of it.
import { $ } from "../dom.js";
import { notify, withdraw } from "../notices.js";

// By the kind of work: null while it is on its way, or else why it is not kept.
const unkept = new Map();

function show() {
  const failed = [...unkept.values()].some(Boolean);
  $("kept").textContent = failed ? "not kept" : unkept.size ? "keeping…" : "kept on this computer";
  $("kept").classList.toggle("failed", failed);
}

export function keeping(kind) {
  if (!unkept.has(kind)) unkept.set(kind, null);
  show();
}

export function notKept(kind, reason) {
  if (unkept.get(kind) !== reason) notify(reason, { key: kind, grave: true });
  unkept.set(kind, reason);
  show();
}

export function kept(kind) {
  unkept.delete(kind);
  withdraw(kind);
  show();
}

addEventListener("beforeunload", (event) => {
  if ([...unkept.values()].some(Boolean)) event.preventDefault();
});
