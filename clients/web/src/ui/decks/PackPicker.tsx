import { useRef, useState } from "preact/hooks";
import type { Fault } from "../../index.js";
import { api } from "../core/api.js";
import { say } from "../core/language.js";
import { Failure, Faults } from "../parts/Failure.js";
import { Icon } from "../parts/Icon.js";
import { type Fitted, fitTogether, type Pack, setTabPacks, tabPacks } from "./packs.js";
import { bytesOf, Upload } from "./Upload.js";

interface Props {
  kind: string;
  /** Where the packs are kept, if not in this tab. */
  get?: () => Pack[];
  set?: (packs: Pack[]) => void;
}

/** What came of one file. */
interface Report {
  notes?: Fault[];
  faults?: Fault[];
  replaced?: Fitted["replaced"];
  error?: unknown;
}

export function PackPicker({
  kind,
  get = () => tabPacks(kind),
  set = (packs) => setTabPacks(kind, packs),
}: Props) {
  const [reports, setReports] = useState<Report[]>([]);
  const queue = useRef<Promise<void> | undefined>(undefined);

  async function add(file: File, encoding: string): Promise<Report> {
    const content = { case: "file", value: await bytesOf(file) } as const;
    const pack = { kind, fileName: file.name, encoding, content };
    // An error has room for only the first few faults, and a designer wants them all.
    const { notes, faults } = await api().catalog.checkPack({ pack });
    if (faults.length > 0) return { notes, faults };
    const { hash, cardIds: cards } = await api().catalog.putPack({ pack });
    const others = get().filter(({ name }) => name !== file.name);
    const { packs, replaced } = await fitTogether(kind, [
      ...others,
      { name: file.name, hash, cards },
    ]);
    set(packs);
    return { notes, replaced };
  }

  /** Files that are picked while another is being read are added in their order. */
  async function enqueue(file: File, encoding: string, isLatest: () => boolean) {
    if (!queue.current) setReports([]);
    queue.current = Promise.resolve(queue.current)
      .then(() => add(file, encoding))
      .catch((error) => ({ error }))
      .then((report) => setReports((earlier) => [...earlier, report]));
    await queue.current;
    if (isLatest()) queue.current = undefined;
  }

  return (
    <>
      <div class="buttons">
        <Upload
          stands={Boolean(reports.at(-1)?.notes)}
          label={say("Add a card pack", "カードパックを追加")}
          onUpload={enqueue}
        />
        {get().map((pack) => (
          <button
            key={pack.hash}
            type="button"
            class="quiet"
            onClick={() => set(get().filter(({ hash }) => hash !== pack.hash))}
          >
            {pack.name} <Icon name="cross" label={say("Remove", "外す")} />
          </button>
        ))}
      </div>
      {reports.map(({ error, notes, faults, replaced }) => (
        <>
          <Failure error={error} />
          <Faults faults={notes} notes />
          <Faults faults={faults} />
          <Replaced packs={replaced} />
        </>
      ))}
    </>
  );
}

export function Replaced({ packs = [] }: { packs?: Fitted["replaced"] }) {
  return packs.map(([old, by]) => (
    <p key={old.hash} class="notice noted" role="status">
      {say(
        `The pack ${by.name} takes the place of the earlier ${old.name}, since they have different cards of one name or id.`,
        `同じ名前かIDで内容の違うカードがあるため、先の${old.name}の代わりに、後から追加した${by.name}を使います。`,
      )}
    </p>
  ));
}
