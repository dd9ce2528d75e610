// A form for any message, made from its descriptor.

import { type DescField, type DescMessage, ScalarType } from "@bufbuild/protobuf";
import { type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import type { Fields } from "../core/hooks.js";
import { say } from "../core/language.js";
import { wordsOf } from "../core/payloads.js";
import { Field, LARGEST, NumberField, Pick, Tick } from "./fields.js";

const { BOOL, BYTES, STRING, DOUBLE, FLOAT, UINT32, UINT64, FIXED32, FIXED64 } = ScalarType;
const UNSIGNED = [UINT32, UINT64, FIXED32, FIXED64];
const WIDE = [ScalarType.INT64, ScalarType.SINT64, ScalarType.SFIXED64, UINT64, FIXED64];

/** A message can hold itself, so the form stops somewhere. */
const DEEPEST = 3;

interface Props {
  field: DescField;
  /** What the control's name begins with, which keeps it apart from the rest of its form. */
  prefix: string;
  label?: string;
  /** The message whose values the form starts with. */
  initial?: ReflectMessage;
  depth?: number;
}

/** The control for one field. Maps, bytes and lists of messages have none. */
export function MessageField({ field, prefix, initial, depth = 0, ...given }: Props) {
  const [name, label] = [`${prefix}-${field.localName}`, given.label || wordsOf(field.name)];
  if (!hasControl(field, depth)) return null;
  if (field.fieldKind === "message") {
    const inner = { prefix: name, initial: initial?.get(field), depth: depth + 1 };
    return field.message.fields.map((part) => (
      <MessageField
        key={part.name}
        field={part}
        label={given.label && `${label}: ${wordsOf(part.name)}`}
        {...inner}
      />
    ));
  }
  if (field.fieldKind === "list") {
    return (
      <Field label={label + say(" (separate them with commas)", "（カンマで区切ります）")}>
        <input name={name} />
      </Field>
    );
  }
  const value = initial?.isSet(field) ? String(initial.get(field)) : undefined;
  if (field.enum) {
    const options = field.enum.values
      .filter(({ name }) => !name.endsWith("UNSPECIFIED"))
      .map(({ number, localName }) => [number, wordsOf(localName)] as const);
    return <Pick label={label} name={name} options={options} initial={value} optional />;
  }
  if (field.scalar === BOOL) return <Tick name={name} label={label} ticked={value === "true"} />;
  if (field.scalar === STRING || isFraction(field)) {
    return (
      <Field label={label}>
        <input
          name={name}
          defaultValue={value}
          {...(isFraction(field) && ({ type: "number", step: "any" } as object))}
        />
      </Field>
    );
  }
  return (
    <NumberField
      label={label}
      name={name}
      initial={value === undefined ? undefined : Number(value)}
      signed={!isUnsigned(field)}
      optional={value === undefined}
    />
  );
}

/** The message that a form's controls hold. A blank is left out. */
export function readMessage(
  schema: DescMessage,
  form: Fields,
  prefix: string,
  depth = 0,
): ReflectMessage {
  const message = reflect(schema);
  for (const field of schema.fields.filter((one) => hasControl(one, depth))) {
    const name = `${prefix}-${field.localName}`;
    if (field.fieldKind === "message") {
      const inner = readMessage(field.message, form, name, depth + 1);
      if (inner.fields.some((part) => inner.isSet(part))) message.set(field, inner);
    } else if (field.fieldKind === "list") {
      const items = form(name).split(/[,、，]/);
      for (const item of items.map((text) => text.trim()).filter(Boolean)) {
        message.get(field).add(typed(field, item));
      }
    } else if (form(name) || (field.scalar === BOOL && !field.oneof)) {
      message.set(field, typed(field, form(name)));
    }
  }
  return message;
}

function hasControl(field: DescField, depth: number): boolean {
  if (field.fieldKind === "message") return depth < DEEPEST;
  if (field.fieldKind === "list") return ![undefined, BOOL, BYTES].includes(field.scalar);
  return field.fieldKind !== "map" && field.scalar !== BYTES;
}

const isFraction = ({ scalar }: DescField) => scalar === DOUBLE || scalar === FLOAT;
const isUnsigned = ({ scalar }: DescField) => UNSIGNED.some((type) => type === scalar);

/** A number that is still being typed is brought within what can be sent. */
function typed(field: DescField, text: string) {
  if (field.scalar === STRING) return text;
  if (field.scalar === BOOL) return Boolean(text);
  const least = isUnsigned(field) ? 0 : -LARGEST;
  const number = Math.min(Math.max(Number(text.normalize("NFKC")) || 0, least), LARGEST);
  if (isFraction(field)) return number;
  const whole = Math.floor(number);
  return WIDE.some((type) => type === field.scalar) ? BigInt(whole) : whole;
}
