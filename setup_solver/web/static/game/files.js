// Opening, saving and sealing sheets.
import { $ } from "../dom.js";
import { notify } from "../notices.js";
import { ask, NoAnswer, send } from "../server.js";
import { showTab } from "../tabs.js";
import { download, fileStem, whenChosen } from "../transfer.js";
import { undo } from "./history.js";
import { allKept } from "./keeper.js";
import { loadScenario } from "./scenario.js";
import { position, sheetOf, state } from "./state.js";
import { askChange, inTurn, replace, showSide } from "./store.js";

export function offerFormats(formats) {
  $("format").replaceChildren(...formats.map((format) => new Option(format)));
}

const nameFor = (suffix, ...words) => `${fileStem(state.saved.name, ...words)}.${suffix}`;

/** Without the server, the text can still be saved as it stands. */
function saveAsTyped() {
  const { scenario, settings } = state.content;
  const head = [`scenario: ${scenario}`, ...(settings[scenario] ?? []).map((each) => `set: ${each}`)];
  const text = sheetOf(state.side);
  download(nameFor("txt", state.side), /^scenario:/im.test(text) ? text : `${head.join("\n")}\n\n${text}`);
}

async function save() {
  const format = $("format").value;
  try {
    const content = await (await send("save", { ...position(), format })).blob();
    download(format === "svg" ? nameFor(format) : nameFor(format === "text" ? "txt" : format, state.side), content);
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    saveAsTyped();
  }
}

async function open(file) {
  const { game, side, news } = await askChange(() => ask("open", { ...position(), file }));
  replace(game, `Opened ${file.name}`);
  showSide(side);
  showTab("bench");
  notify(news, { key: "news", actions: { Undo: undo } });
}

async function seal() {
  const { game, sealed, news, grave } = await askChange(() => ask("seal", position()));
  replace(game, `Sealed the ${state.side} sheet`);
  // The opponent must never hold a seal whose salt could still be lost.
  await allKept();
  download(nameFor("txt", state.side, "sealed"), sealed);
  notify(news, { key: "news", grave });
}

whenChosen($("sheet-file"), (file) => (/\.toml$/i.test(file.name) ? loadScenario(file) : inTurn(() => open(file))));
$("open").onclick = () => $("sheet-file").click();
$("save").onclick = () => inTurn(save);
$("seal").onclick = () => inTurn(seal);
