import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Complaint } from "../../index.js";
import type { Fields } from "../core/hooks.js";
import { say } from "../core/language.js";
import { load, save } from "../core/storage.js";
import { Form } from "../parts/Form.js";
import { Field } from "../parts/fields.js";
import { write } from "../seats/writing.js";

/** How many disputes this tab has filed, for pages that do not watch their game. */
export const disputesFiled = signal(0);

interface Props {
  gameId: string;
  token?: string;
  subject: Complaint["subject"];
}

export function DisputeForm({ gameId, token, subject }: Props) {
  const [filed, setFiled] = useState<number>();
  const draft = `draft.${gameId}.${JSON.stringify(subject)}`;
  const [written] = useState(() => load<string>(draft, "sessionStorage"));
  const verb = say("File the dispute", "異議を申し立てる");
  async function send(field: Fields) {
    const complaint = { statement: field("statement"), subject };
    const { dispute } = await write(verb, (as) =>
      as(token).audit.fileDispute({ gameId, complaint }),
    );
    setFiled(dispute?.number);
    save(draft, undefined, "sessionStorage");
    disputesFiled.value++;
  }
  if (filed) {
    return (
      <p class="notice good" role="status">
        {say(
          `Dispute ${filed} is filed. A judge will answer it.`,
          `異議${filed}を申し立てました。ジャッジの判断をお待ちください。`,
        )}
      </p>
    );
  }
  return (
    <details open={Boolean(written)}>
      <summary>{say("Dispute this", "物言いをつける（異議）")}</summary>
      <Form button={verb} action={send}>
        <Field
          label={say("What do you think should have happened?", "本来どうなるべきだと考えますか？")}
        >
          <textarea
            name="statement"
            rows={3}
            required
            defaultValue={written}
            onInput={(event) => save(draft, event.currentTarget.value, "sessionStorage")}
          />
        </Field>
        <p class="muted">
          {say(
            "The judges read this at once. Other players and spectators see only that you filed it, until the record is released: then whoever has the record can read it.",
            "ジャッジはすぐにこれを読めます。ほかのプレイヤーと観戦者には申し立ての事実だけが示され、記録の公開後は、記録を入手できる人なら誰でも読めます。",
          )}
        </p>
      </Form>
    </details>
  );
}
