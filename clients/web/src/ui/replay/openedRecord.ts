import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { signal } from "@preact/signals";
import { load, save } from "../core/storage.js";

/** What a tab's storage has room for, beside the rest. */
export const MOST_KEPT_BYTES = 1.5 * 2 ** 20;

const kept = load<{ name: string; data: string }>("record", "sessionStorage");

/** The file on the records page. It outlives a reload but not the tab, since it holds secrets. */
export const openedRecord = signal(kept && { name: kept.name, bytes: base64Decode(kept.data) });

export async function openRecord(file: File): Promise<void> {
  const [name, bytes] = [file.name, new Uint8Array(await file.arrayBuffer())];
  const fits = bytes.length <= MOST_KEPT_BYTES;
  save("record", fits ? { name, data: base64Encode(bytes) } : undefined, "sessionStorage");
  openedRecord.value = { name, bytes };
}
