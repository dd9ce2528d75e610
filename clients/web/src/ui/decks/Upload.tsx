import { useRef, useState } from "preact/hooks";
import { Explained, say } from "../core/language.js";
import { Objection } from "../parts/Form.js";
import { FileButton, Select } from "../parts/fields.js";

const encodings = () =>
  [
    ["", say("Unicode, or else a guess", "Unicode、または自動判定")],
    ["cp932", say("Japanese (Shift-JIS)", "日本語（Shift-JIS）")],
    ["euc-jp", say("Japanese (EUC-JP)", "日本語（EUC-JP）")],
    ["cp1252", say("Western (Windows-1252)", "西欧（Windows-1252）")],
    ["cp1250", say("Central European (Windows-1250)", "中欧（Windows-1250）")],
    ["cp1251", say("Cyrillic (Windows-1251)", "キリル文字（Windows-1251）")],
    ["gb18030", say("Simplified Chinese (GB18030)", "簡体字中国語（GB18030）")],
    ["big5", say("Traditional Chinese (Big5)", "繁体字中国語（Big5）")],
    ["cp949", say("Korean (EUC-KR)", "韓国語（EUC-KR）")],
    ["utf-16-le", "UTF-16LE"],
    ["utf-16-be", "UTF-16BE"],
  ] as const;

interface Props {
  label: string;
  /** Whether what came of the last file still stands, so that it can be read in another way. */
  stands: boolean;
  /** `isLatest` says whether no other file has been picked since. */
  onUpload: (file: File, encoding: string, isLatest: () => boolean) => Promise<void>;
}

/**
 * Takes a deck or a pack, and takes it again if the visitor says what its encoding is. Its form
 * cannot be sent while a file is being read.
 */
export function Upload({ label, stands, onUpload }: Props) {
  const [last, setLast] = useState<{ chosen: File; encoding: string; done?: boolean }>();
  const latest = useRef(last);

  async function send(chosen: File, encoding = "") {
    const mine = { chosen, encoding };
    latest.current = mine;
    setLast(mine);
    await onUpload(chosen, encoding, () => latest.current === mine);
    if (latest.current === mine) setLast({ ...mine, done: true });
  }

  const name = last?.chosen.name ?? "";
  return (
    <>
      <FileButton label={label} onFile={send} />
      {last && !last.done && (
        <Objection>
          <span class="muted">{say(`Reading ${name}…`, `${name}を読み込んでいます…`)}</span>
        </Objection>
      )}
      {last?.done && stands && !/\.xlsx$/i.test(name) && (
        <Select
          label={say(`The encoding of ${name}`, `${name}の文字コード`)}
          name="encoding"
          options={encodings()}
          value={last.encoding}
          onChange={(encoding) => send(last.chosen, encoding)}
        />
      )}
    </>
  );
}

/** More than any server takes, and little enough to hold in memory. */
const LARGEST_BYTES = 16 * 2 ** 20;

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_BYTES)
    throw new Explained(say(`${file.name} is too large.`, `${file.name}は大きすぎます。`));
  return new Uint8Array(await file.arrayBuffer());
}
