import { fromJson } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { TimeControlSchema } from "../../src/index.js";
import { clockTerms } from "../../src/ui/table/SeatClock.js";

// The real one reads the page's address and storage.
vi.mock("../../src/ui/core/language.js", () => ({ say: (english: string) => english }));

test.each([
  [{ bank: "300s" }, "5:00 + 0"],
  [{ bank: "90s", increment: "2.5s", incrementPerTurn: true }, "1:30 + 2.5 a turn"],
  [{ bank: "3600s", increment: "5s", turnLimit: "90s" }, "1:00:00 + 5, at most 1:30 in one turn"],
  [{ bank: "31536000s", turnLimit: "45s" }, "at most 0:45 in one turn"],
])("the clock %j is told as %s", (control, terms) => {
  expect(clockTerms(fromJson(TimeControlSchema, control))).toBe(terms);
});
