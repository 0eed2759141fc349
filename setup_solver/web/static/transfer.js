// Files that the player chooses, and files that the page hands over.
import { element, guarded } from "./dom.js";
import { Refusal } from "./server.js";

export const limits = { largestFile: 0 };

const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
export const fromBase64 = (data) => Uint8Array.from(atob(data), (each) => each.charCodeAt(0));

async function encoded(file) {
  if (file.size > limits.largestFile) throw new Refusal(`${file.name} is too large for the workbench.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`${file.name} cannot be read.`);
  });
  return { name: file.name, data: toBase64(new Uint8Array(bytes)) };
}

/** Hand each file chosen in an input to a function, as its name and its bytes in base64. */
export function whenChosen(input, use) {
  input.onchange = guarded(async () => {
    const [file] = input.files;
    input.value = "";
    if (file) await use(await encoded(file));
  });
}

/** A name that every system allows for a file. */
export const fileStem = (...words) =>
  words.join(" ").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "game";

export function download(name, content) {
  const link = element("a", { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
