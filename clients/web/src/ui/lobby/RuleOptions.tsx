import type { ReflectMessage } from "@bufbuild/protobuf/reflect";
import { anyPack } from "@bufbuild/protobuf/wkt";
import type { GameKind, Options } from "../../index.js";
import type { Fields } from "../core/hooks.js";
import { read, say } from "../core/language.js";
import { optionsIn } from "../core/payloads.js";
import { factOf, sentenceOf } from "../games/plain/facts.js";
import { Switch } from "../parts/fields.js";
import { MessageField, readMessage } from "../parts/MessageFields.js";

const PREFIX = "option";

/** The options as the server describes them, each with its field. */
function describedOptions(kind: GameKind) {
  const fields = optionsIn(kind.defaults)?.fields ?? [];
  return kind.options.flatMap(({ name, description }) => {
    const field = fields.find((found) => found.name === name);
    return field ? { name, field, label: read(description) } : [];
  });
}

/** The member of the envelope for a game with the options in a form, or else with its defaults. */
export function chosenOptions(kind: GameKind, form?: Fields): Options["game"] {
  const schema = optionsIn(kind.defaults)?.desc;
  if (!schema || !form) return kind.defaults?.game ?? { case: undefined };
  const { message } = readMessage(schema, form, PREFIX);
  if (kind.protoPackage) return { case: "other", value: anyPack(schema, message) };
  return { case: kind.id, value: message } as Options["game"];
}

/** How many play under these options. */
export function seatCount(kind: GameKind, options: Options | undefined): number {
  const field = seatsField(kind);
  return Number(field && optionsIn(options)?.get(field)) || kind.seats;
}

const seatsField = (kind: GameKind) =>
  optionsIn(kind.defaults)?.fields.find(({ name }) => name === kind.seatsOption);

/** The choice of how many play, for a game that leaves it open. */
export function SeatCount({ kind, count }: { kind: GameKind; count: number }) {
  const field = seatsField(kind);
  if (!field) return null;
  const counts = Array.from({ length: kind.maxSeats + 1 }, (_, n) => n).slice(kind.minSeats);
  return (
    <Switch
      label={say("Players", "人数")}
      name={`${PREFIX}-${field.localName}`}
      options={counts.map((n) => [n, String(n)])}
      value={count}
    />
  );
}

interface Props {
  kind: GameKind;
  options: Options | undefined;
}

/** The fields, which start as `options` has them. */
export function RuleOptions({ kind, options }: Props) {
  const initial = optionsIn(options);
  return describedOptions(kind)
    .filter(({ name }) => name !== kind.seatsOption)
    .map(({ name, field, label }) => (
      <MessageField key={name} field={field} prefix={PREFIX} label={label} initial={initial} />
    ));
}

/** Nothing, under the usual rules. */
export function ChangedOptions({ kind, options, heading }: Props & { heading: string }) {
  const changed = changedOptions(kind, options);
  if (changed.length === 0) return null;
  return (
    <ul class="notice">
      <li>{heading}</li>
      {changed.map(({ name, label, value }) => (
        <li key={name}>
          {label} <b>→ {value}</b>
        </li>
      ))}
    </ul>
  );
}

/** Each rule option that is not at its default, with its value as a person reads it. */
export function changedOptions(kind: GameKind, options: Options | undefined) {
  const [usual, chosen] = [optionsIn(kind.defaults), optionsIn(options)];
  return describedOptions(kind).flatMap(({ name, field, label }) => {
    const told = (given?: ReflectMessage) => given && sentenceOf(factOf(given, field));
    if (name === kind.seatsOption || told(chosen) === told(usual)) return [];
    return { name, label, value: told(chosen) || say("None", "なし") };
  });
}
