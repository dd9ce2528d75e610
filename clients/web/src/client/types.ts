// The messages of the games that are not built in, as a server's catalog describes them.

import {
  create,
  createFileRegistry,
  createMutableRegistry,
  fromBinary,
  type Registry,
} from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";
import { anyPack, anyUnpack, FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import type { GameKind } from "../gen/gyoji/api/v1/catalog_service_pb.js";
import { type Command, CommandSchema } from "../gen/gyoji/api/v1/envelopes_pb.js";
import type { LegalAction } from "../gen/gyoji/api/v1/game_pb.js";

/** The types of the games on one server. */
export class GameTypes {
  readonly #known = createMutableRegistry();
  #learning?: Promise<GameKind[]>;

  constructor(private readonly listKinds: () => Promise<GameKind[]>) {}

  /** Those that have been learnt so far. */
  get registry(): Registry {
    return this.#known;
  }

  /** Asks the catalog, unless it has already answered, and gives the kinds of game. */
  learn(): Promise<GameKind[]> {
    this.#learning ??= this.listKinds().then(
      (kinds) => {
        for (const type of kinds.flatMap(typesOf)) this.#known.add(type);
        return kinds;
      },
      (error) => {
        this.#learning = undefined;
        throw error;
      },
    );
    return this.#learning;
  }
}

/** None if the descriptors cannot be read, so that one such game does not cost the others theirs. */
function typesOf({ descriptors }: GameKind) {
  try {
    return [...createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors))];
  } catch {
    return [];
  }
}

/** The command of a legal action that has a `number`, with that one in its place. */
export function withNumber(action: LegalAction, value: number, types: Registry): Command {
  const { command, number } = action;
  if (!number || !Number.isInteger(value) || value < number.minimum || value > number.maximum) {
    const allowed = number
      ? `a whole number from ${number.minimum} to ${number.maximum}`
      : "no number";
    throw new RangeError(`That move takes ${allowed}, and not ${value}.`);
  }
  const message = command?.kind.case === "other" && anyUnpack(command.kind.value, types);
  const schema = message && types.getMessage(message.$typeName);
  const holder = schema ? reflect(schema, message) : undefined;
  const member = holder?.fields.find((each) => holder.isSet(each));
  const move = member?.fieldKind === "message" ? holder?.get(member) : undefined;
  const field = move?.fields.find(({ name }) => name === number.field);
  if (!holder || !move || !field) throw new TypeError("The registry lacks that game's types.");
  move.set(field, typeof move.get(field) === "bigint" ? BigInt(value) : value);
  return create(CommandSchema, {
    kind: { case: "other", value: anyPack(holder.desc, holder.message) },
  });
}
