import { animals } from "./animals/index.js";
import type { Look } from "./look.js";
import { plain } from "./plain/index.js";
import { sheep } from "./sheep/index.js";

export function lookOf(kind: string): Look {
  return [sheep, animals].find(({ name }) => name === kind) ?? plain;
}
