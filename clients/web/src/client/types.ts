// The messages of the games that are not built in, as a server's catalog describes them.

import {
  createFileRegistry,
  createMutableRegistry,
  fromBinary,
  type Registry,
} from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import type { GameKind } from "../gen/gyoji/api/v1/catalog_service_pb.js";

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
