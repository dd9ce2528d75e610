// Where a seat in a signed game saves its receipts, unless the program has a store of its own.

import { toJsonString } from "@bufbuild/protobuf";
import { type Receipt, ReceiptSchema } from "../gen/gyoji/api/v1/record_pb.js";

/** What is used of Node's `process`. An import of `node:fs` would trouble every bundler. */
interface NodeProcess {
  platform: string;
  env: Record<string, string | undefined>;
  getBuiltinModule(name: "node:os"): { homedir(): string };
  getBuiltinModule(name: "node:fs"): {
    mkdirSync(path: string, options: { recursive: true; mode: number }): unknown;
    appendFileSync(path: string, text: string, options: { mode: number }): void;
  };
}

let hasWarned = false;

/** As a line of a receipt file, which `gyoji verify --receipt` reads. */
export function saveReceipt(receipt: Receipt): void {
  const { process } = globalThis as { process?: NodeProcess };
  try {
    if (!process?.getBuiltinModule) throw new Error("Set `receipts` to keep them for good.");
    const [fs, folder] = [process.getBuiltinModule("node:fs"), `${dataFolder(process)}/receipts`];
    const file = `${folder}/${encodeURIComponent(receipt.gameId)}.jsonl`;
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.appendFileSync(file, `${toJsonString(ReceiptSchema, receipt)}\n`, { mode: 0o600 });
  } catch (error) {
    if (!hasWarned) console.warn(`Receipts are kept only in memory. ${error}`);
    hasWarned = true;
  }
}

/** The one that the `gyoji` command uses. */
function dataFolder(process: NodeProcess): string {
  const [{ env, platform }, home] = [process, process.getBuiltinModule("node:os").homedir()];
  if (env.GYOJI_DATA) return env.GYOJI_DATA;
  if (platform === "win32") return `${env.LOCALAPPDATA}/gyoji`;
  const usual = platform === "darwin" ? "Library/Application Support" : ".local/share";
  return `${env.XDG_DATA_HOME || `${home}/${usual}`}/gyoji`;
}
