// Has the server keep each change, in order, and tries again until it has.
import { afterPause, guarded } from "../dom.js";
import { heed, notify } from "../notices.js";
import { ask, Refusal } from "../server.js";
import { hold, release } from "./drafts.js";
import { emit, setContent, state } from "./state.js";
import { keeping, kept, notKept } from "./status.js";

const KIND = "game";
const RETRY_PAUSE = 2000;
// The changes not yet confirmed: { content, label, joins, sent }.
const steps = [];
let sending = null;
let isHeld = false;

const route = (action) => `games/${state.saved.id}/${action}`;
const requestFor = (step) => ({ ...step, name: state.saved.name, revision: state.saved.revision });

function holdLatest() {
  isHeld = hold(KIND, route("keep"), requestFor({ ...steps.at(-1), joins: false }));
}

/** Take the game as the server has it. */
export function adopt(saved) {
  state.saved = saved;
  emit("saved");
  setContent(saved.content);
  emit("replaced");
}

export function offerVersionPutAside(number) {
  const text = "This game was changed elsewhere, and is shown as it now stands. Your own change is in its history.";
  notify(text, { key: "aside", grave: true, actions: { "Use mine": guarded(() => goToVersion(() => number)) } });
}

async function sendSteps() {
  while (steps.length) {
    steps[0].sent = true;
    const { saved, aside } = heed(await ask(route("keep"), requestFor(steps[0])));
    steps.shift();
    if (!aside) {
      state.saved = saved;
      emit("saved");
    } else if (steps.length) {
      // What came after it is outdated too, and only the last of that need go aside.
      steps.splice(0, steps.length - 1);
    } else {
      adopt(saved);
      offerVersionPutAside(aside);
    }
    if (steps.length) holdLatest();
  }
  release(KIND);
  kept(KIND);
}

const retry = afterPause(async () => (await flush()) && emit("replaced"), RETRY_PAUSE);

function failed(error) {
  const fate = isHeld ? "This browser holds them meanwhile, and" : "They are only on this page, but";
  notKept(KIND, `Your last changes are not kept. ${error.message} ${fate} Save has them too.`);
  retry();
  return false;
}

/** Resolves to whether everything is kept. */
export function flush() {
  sending ??= sendSteps().then(() => true, failed).finally(() => (sending = null));
  return sending;
}

const flushSoon = afterPause(flush);

/** Note a change. One that `joins` the last is the same step of history, as the letters of a word are. */
export function record(content, label, joins = false) {
  const last = steps.at(-1);
  if (joins && last && !last.sent) last.content = content;
  else steps.push({ content, label, joins });
  holdLatest();
  keeping(KIND);
  (joins ? flushSoon : flush)();
}

export async function allKept() {
  if (!(await flush()) || (steps.length && !(await flush()))) {
    throw new Refusal("That has to wait until your last changes are kept.");
  }
}

/** Take over what another tab has done, unless this one has changes of its own on the way. */
export async function catchUp() {
  if (steps.length) return;
  const { content, saved: known } = state;
  const { saved } = heed(await ask(`games/${known.id}`));
  if (state.content !== content || state.saved !== known) return;
  // Its file has gone, or has never been written.
  if (!saved) record(content, "New game");
  else if (saved.revision !== known.revision) adopt(saved);
}

/** Make another version the current one. `choose` picks its number from the saved game. */
export async function goToVersion(choose) {
  await allKept();
  const [version, content] = [choose(state.saved), state.content];
  if (!version) return;
  const { saved, outdated } = await ask(route("go"), { version, revision: state.saved.revision });
  if (state.content === content) adopt(saved);
  if (outdated) notify("This game was changed elsewhere, and is shown as it now stands.");
}

addEventListener("pagehide", () => steps.length && flush());
