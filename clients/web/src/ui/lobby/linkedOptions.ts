// A game's options go in the address, from its form to the deck builder and back.

import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { type GameKind, type Options, OptionsSchema } from "../../index.js";
import { optionsIn } from "../core/payloads.js";
import { route } from "../core/route.js";

export const optionsQuery = (options: Options | undefined) => ({
  options: options && base64Encode(toBinary(OptionsSchema, options), "url"),
});

/** For a link that passes on the options of this page. */
export const sameOptions = () => ({ options: route.value.query.get("options") ?? undefined });

/** Those in the address, if they are whole and of this kind. Otherwise its defaults. */
export function linkedOptions(kind: GameKind): Options | undefined {
  try {
    const linked = fromBinary(OptionsSchema, base64Decode(sameOptions().options ?? ""));
    return optionsIn(linked)?.desc === optionsIn(kind.defaults)?.desc ? linked : kind.defaults;
  } catch {
    return kind.defaults;
  }
}
