import { type ListCardsResponse, problemOf } from "../../index.js";
import { api, gameKind } from "../core/api.js";
import { useLoad } from "../core/hooks.js";
import { Explained, say } from "../core/language.js";
import { stored } from "../core/storage.js";

/** A custom pack that the server has stored. */
export interface Pack {
  /** The name of its file. */
  name: string;
  hash: string;
  /** The ids of its cards, if they are known. */
  cards?: string[];
}

export const hashesOf = (packs: Pack[]) => packs.map(({ hash }) => hash);

const added = stored<(Pack & { kind: string })[]>("packs", [], "sessionStorage");

/** The packs that were added in this tab, for new games, new decks and the card browser. */
export function tabPacks(kind: string): Pack[] {
  return added.value.filter((pack) => pack.kind === kind);
}

/** A deck's packs and then the tab's, which so win where the two disagree. */
export function withTabPacks(kind: string, packs: Pack[]): Pack[] {
  const tabs = tabPacks(kind);
  return [...packs.filter(({ hash }) => !hashesOf(tabs).includes(hash)), ...tabs];
}

export function setTabPacks(kind: string, packs: Pack[]): void {
  const others = added.value.filter((pack) => pack.kind !== kind);
  added.value = [...others, ...packs.map((pack) => ({ ...pack, kind }))];
}

export interface Fitted {
  packs: Pack[];
  /** Each pack that was left out, with the later one that it cannot stand beside. */
  replaced: [old: Pack, by: Pack][];
}

/** As many of the packs as one game can have. Of two editions of a card, the later pack's stays. */
export async function fitTogether(kind: string, wanted: Pack[]): Promise<Fitted> {
  const fitted: Fitted = { packs: [], replaced: [] };
  for (const pack of wanted) {
    if (!(await isSound(kind, [pack]))) {
      throw new Explained(
        say(
          `This server does not have the card pack ${pack.name}. Add its file again.`,
          `このサーバーにカードパック「${pack.name}」がありません。ファイルを追加し直してください。`,
        ),
      );
    }
    const kept = [];
    for (const old of fitted.packs.filter(({ hash }) => hash !== pack.hash)) {
      if (await isSound(kind, [old, pack])) kept.push(old);
      else fitted.replaced.push([old, pack]);
    }
    fitted.packs = [...kept, pack];
  }
  return fitted;
}

/** A hash always means the same cards, so packs that go together always will. */
const sound = new Set<string>();

async function isSound(kind: string, packs: Pack[]): Promise<boolean> {
  const key = hashesOf(packs).join();
  try {
    if (!sound.has(key)) await api().catalog.listCards({ kind, packs: hashesOf(packs) });
    sound.add(key);
    return true;
  } catch (error) {
    if (problemOf(error)?.reason !== "BAD_INPUT") throw error;
    return false;
  }
}

/** A game's cards with those of these packs. */
export function useCatalog(kind: string, wanted: Pack[]) {
  return useLoad(async (): Promise<Fitted & Pick<ListCardsResponse, "catalog">> => {
    await gameKind(kind);
    const fitted = await fitTogether(kind, wanted);
    const { catalog } = await api().catalog.listCards({ kind, packs: hashesOf(fitted.packs) });
    return { ...fitted, catalog };
  }, [kind, hashesOf(wanted).join()]);
}
