import { useState } from "preact/hooks";
import type { CheckPackResponse } from "../../index.js";
import { api } from "../core/api.js";
import { useAction } from "../core/hooks.js";
import { say } from "../core/language.js";
import { stored } from "../core/storage.js";
import { Failure, Faults } from "../parts/Failure.js";
import { Icon } from "../parts/Icon.js";
import { Upload } from "./Upload.js";

/** The custom packs that this tab has stored on the server, for new games and the card browser. */
const added = stored<{ kind: string; name: string; hash: string }[]>("packs", [], "sessionStorage");

export function packsFor(kind: string): string[] {
  return added.value.filter((pack) => pack.kind === kind).map(({ hash }) => hash);
}

export function PackPicker({ kind }: { kind: string }) {
  const { run, error } = useAction();
  const [latest, setLatest] = useState<CheckPackResponse>();

  async function add(file: File, encoding: string) {
    setLatest(undefined);
    const value = new Uint8Array(await file.arrayBuffer());
    const pack = { kind, fileName: file.name, encoding, content: { case: "file", value } } as const;
    // An error has room for only the first few faults, and a designer wants them all.
    const checked = await api().catalog.checkPack({ pack });
    if (checked.faults.length > 0) return setLatest(checked);
    const { hash } = await api().catalog.putPack({ pack });
    const others = added.value.filter((old) => old.name !== file.name && old.hash !== hash);
    added.value = [...others, { kind, name: file.name, hash }];
    // Only now, since this offers another encoding, and a choice made meanwhile would be dropped.
    setLatest(checked);
  }

  return (
    <>
      <div class="buttons">
        <Upload
          stands={Boolean(latest)}
          label={say("Add a card pack", "カードパックを追加")}
          onUpload={(file, encoding) => run(() => add(file, encoding))}
        />
        {added.value
          .filter((pack) => pack.kind === kind)
          .map((pack) => (
            <button
              key={pack.hash}
              type="button"
              class="quiet"
              onClick={() => (added.value = added.value.filter((other) => other !== pack))}
            >
              {pack.name} <Icon name="cross" label={say("Remove", "外す")} />
            </button>
          ))}
      </div>
      <Failure error={error} />
      <Faults faults={latest?.notes} notes />
      <Faults faults={latest?.faults} />
    </>
  );
}
