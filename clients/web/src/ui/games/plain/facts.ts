// Any message as labelled things to show. docs/web.md lists the names that mean something here.

import { type DescField, toBinary } from "@bufbuild/protobuf";
import { isReflectMessage, type ReflectMessage } from "@bufbuild/protobuf/reflect";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { type Game, type Text, TextSchema } from "../../../index.js";
import { read, say } from "../../core/language.js";
import { wordsOf } from "../../core/payloads.js";

/** One field, and all that it holds. */
export interface Fact {
  name: string;
  isList: boolean;
  items: Item[];
}

export interface Item {
  /** As it is, where that is a text, a number or a yes or no. */
  value?: string | number | boolean;
  text: string;
  /** For a message or an entry of a map, what is in it. */
  parts?: Fact[];
  /** What it is known by in a command. Only a text or a message can stand for a card. */
  key?: string;
}

/** A zero is told. What is unset, empty or false is not. */
export function factsOf(message: ReflectMessage): Fact[] {
  return message.fields.map((field) => factOf(message, field)).filter(isWorthTelling);
}

const isWorthTelling = ({ items, isList }: Fact) =>
  items.some(({ value, text, parts }) => isList || (value !== false && (text || parts?.length)));

export function factOf(message: ReflectMessage, field: DescField): Fact {
  const fact = (items: Item[], isList = false) => ({ name: field.name, isList, items });
  const item = (value: unknown) => itemOf(value, field);
  if (field.fieldKind === "list") return fact([...message.get(field)].map(item), true);
  if (field.fieldKind === "map") {
    const entries = [...message.get(field)].map(([key, value]) => ({
      name: String(key),
      isList: false,
      items: [item(value)],
    }));
    return fact([{ text: "", parts: entries.sort((a, b) => a.name.localeCompare(b.name)) }]);
  }
  const mayBeAbsent = field.message || field.oneof || field.proto.proto3Optional;
  return fact(mayBeAbsent && !message.isSet(field) ? [] : [item(message.get(field))]);
}

function itemOf(value: unknown, field: DescField): Item {
  if (isReflectMessage(value)) {
    const { desc, message } = value;
    if (desc.typeName === TextSchema.typeName) return { text: read(message as Text) };
    const key = `${desc.typeName} ${base64Encode(toBinary(desc, message))}`;
    return { text: "", parts: factsOf(value), key };
  }
  if (field.enum) {
    const name = field.enum.value[value as number]?.localName ?? String(value);
    return { text: name.endsWith("UNSPECIFIED") ? "" : wordsOf(name) };
  }
  if (typeof value === "string") return { value, text: value, key: `string ${value}` };
  if (typeof value === "boolean") {
    return { value, text: value ? say("Yes", "はい") : say("No", "いいえ") };
  }
  if (value instanceof Uint8Array) return { text: base64Encode(value) };
  return { value: Number(value), text: String(value) };
}

/** A fact's values on one line. */
export function sentenceOf({ items }: Fact): string {
  const part = (fact: Fact) => `${wordsOf(fact.name)} ${sentenceOf(fact)}`;
  return items.map(({ text, parts }) => parts?.map(part).join(", ") ?? text).join(", ");
}

/** The keys of everything in some facts, however deep. */
export function keysIn(facts: Fact[]): string[] {
  const items = facts.flatMap((fact) => fact.items);
  return items.flatMap(({ key, parts = [] }) => [...(key ? [key] : []), ...keysIn(parts)]);
}

const BY_SEAT = /^(seats|players|hands|scores)$|_by_seat$/;

/** A view's facts, sorted into the viewer's hand, what each seat has, and the rest of the table. */
export function layOut(facts: Fact[], { seats, viewerSeat = -1 }: Game) {
  const bySeat = facts.filter(
    ({ name, isList, items }) => BY_SEAT.test(name) && isList && items.length === seats.length,
  );
  const held = seats.map((_, seat) => bySeat.flatMap((fact) => shareOf(fact, seat)));
  const hands = [...facts, ...(held[viewerSeat] ?? [])].filter(
    ({ name, isList }) => name === "hand" && isList,
  );
  const isElsewhere = (fact: Fact) => hands.includes(fact) || bySeat.includes(fact);
  return {
    hand: hands[0]?.items ?? [],
    // The table itself marks a seat that is out.
    seats: held.map((own, seat) =>
      own.filter((fact) => !isElsewhere(fact) && !(fact.name === "out" && seats[seat]?.out)),
    ),
    table: facts.filter((fact) => !isElsewhere(fact)),
  };
}

function shareOf({ name, items }: Fact, seat: number): Fact[] {
  const own = items.slice(seat, seat + 1);
  return own[0]?.parts ?? [{ name: name.replace(/_by_seat$|s$/, ""), isList: false, items: own }];
}
