// Opening and saving sheets.
import { $, element, showError } from "./dom.js";
import { ask, Refusal, send } from "./server.js";
import { commit, inTurn, state } from "./store.js";

let mostBytes = 0;

export function offerFormats(formats, largestFile) {
  mostBytes = largestFile;
  $("format").replaceChildren(...formats.map((format) => new Option(format)));
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    if (file.size > mostBytes) throw new Refusal(`${file.name} is too large for the workbench.`);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** Hand each file chosen in an input to a function, as its name and its bytes in base64. */
export function whenChosen(input, use) {
  input.onchange = () => {
    const [file] = input.files;
    if (file) encoded(file).then(use).catch(showError);
    input.value = "";
  };
}

async function save() {
  const response = await send("save", { ...state.work, format: $("format").value });
  const download = response.headers.get("Content-Disposition").split("filename=")[1];
  const link = element("a", { download, href: URL.createObjectURL(await response.blob()) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

whenChosen($("sheet-file"), async (file) => commit({ work: await ask("open", { ...state.work, file }) }));
$("open").onclick = () => $("sheet-file").click();
$("save").onclick = () => inTurn(save);
