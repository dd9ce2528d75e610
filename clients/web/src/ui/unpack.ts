// All the script that a saved replay has in the clear. It unpacks the page's data and the table.
// Safari 16 has no DecompressionStream.

import { gunzipSync, strFromU8, strToU8 } from "fflate";

function unpacked(id: string): Uint8Array {
  return gunzipSync(strToU8(atob(document.getElementById(id)?.textContent ?? ""), true));
}

Object.assign(globalThis, { replayData: unpacked("replay-data") });
const table = { type: "module", textContent: strFromU8(unpacked("table-script")) };
document.head.append(Object.assign(document.createElement("script"), table));
