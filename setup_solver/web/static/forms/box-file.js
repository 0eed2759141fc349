// What is printed in the box, which every game uses. The server is sent each change until it has kept it.
import { afterPause } from "../dom.js";
import { hold, release } from "../game/drafts.js";
import { emit } from "../game/state.js";
import { keeping, kept, notKept } from "../game/status.js";
import { notify } from "../notices.js";
import { ask, Refusal, send } from "../server.js";
import { download } from "../transfer.js";
import { withValue } from "./schema.js";

const [KIND, ROUTE, RETRY_PAUSE] = ["box", "box/keep", 2000];
const changes = [];
let sending = null;

async function sendChanges() {
  while (changes.length) {
    const sent = [...changes];
    await ask(ROUTE, { changes: sent });
    changes.splice(0, sent.length);
    emit("box");
  }
  release(KIND);
  kept(KIND);
}

const retry = afterPause(flush, RETRY_PAUSE);
const flushSoon = afterPause(flush);

function failed(error) {
  notKept(KIND, `What you entered from the box is not kept yet. ${error.message}`);
  retry();
}

function flush() {
  sending ??= sendChanges().catch(failed).finally(() => (sending = null));
  return sending;
}

async function allKept() {
  await flush();
  if (changes.length) throw new Refusal("That has to wait until your last entries are kept.");
}

export const boxFile = {
  table: {},
  inherited: {},

  /** Resolves to the file's faults. */
  async load() {
    const { table, faults } = await ask("box");
    this.table = changes.reduce((each, { path, value }) => withValue(each, path, value) ?? {}, table);
    return faults;
  },

  set(path, value) {
    this.table = withValue(this.table, path, value) ?? {};
    changes.push({ path, value });
    hold(KIND, ROUTE, { changes });
    keeping(KIND);
    flushSoon();
  },
};

export async function saveBox() {
  await allKept();
  download("box.toml", await (await send("box/save")).blob());
}

export async function openBox(file) {
  await allKept();
  notify((await ask("box/open", { file })).news, { key: "news" });
  emit("box");
}
