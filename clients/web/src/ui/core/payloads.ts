// The messages of a game that is not built in, read with the descriptors from the catalog.

import { type DescMessage, fromBinary } from "@bufbuild/protobuf";
import { type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import type { Any } from "@bufbuild/protobuf/wkt";
import { type Options, OptionsSchema } from "../../index.js";
import { gameTypes, listedKinds } from "./api.js";

/** One of a game's own messages, such as its `Amendment`, if it has it. */
export function schemaOf(kind: string, name: string): DescMessage | undefined {
  const protoPackage = listedKinds.value?.find(({ id }) => id === kind)?.protoPackage;
  return protoPackage ? gameTypes.registry.getMessage(`${protoPackage}.${name}`) : undefined;
}

/** What an envelope's member `other` holds, if its type is known and it can be read. */
export function unpacked(member: { case?: string; value?: unknown } | undefined) {
  if (member?.case !== "other" || !listedKinds.value) return undefined;
  const { typeUrl, value } = member.value as Any;
  const schema = gameTypes.registry.getMessage(typeUrl.slice(typeUrl.lastIndexOf("/") + 1));
  try {
    return schema && reflect(schema, fromBinary(schema, value));
  } catch {
    return undefined;
  }
}

/** A game's own options, whichever member of the envelope they are in. */
export function optionsIn(options: Options | undefined): ReflectMessage | undefined {
  const game = options?.game;
  if (!game?.case || game.case === "other") return unpacked(game);
  const schema = OptionsSchema.field[game.case].message;
  return schema && reflect(schema, game.value);
}

/** A field's or an enum value's name, for a person: `draw_pile` is "Draw pile". */
export function wordsOf(name: string): string {
  const words = name.replaceAll("_", " ").trim().toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
