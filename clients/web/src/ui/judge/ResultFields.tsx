import { useState } from "preact/hooks";
import type { Seat } from "../../index.js";
import type { Fields } from "../core/hooks.js";
import { say } from "../core/language.js";
import { placeName, seatName } from "../core/names.js";
import { Pick } from "../parts/fields.js";

/** The result that a judge sets: a winner, none, a draw, or with more than two seats the places. */
export function ResultFields({ seats }: { seats: Seat[] }) {
  const [winner, setWinner] = useState("");
  const byPlaces = ["places", say("Give each a place", "順位を決める")] as const;
  return (
    <>
      <Pick
        label={say("Winner", "勝者")}
        name="winner"
        options={[
          ...seats.map((_, seat) => [seat, seatName(seats, seat)] as const),
          ["nobody", say("Nobody: the game is lost", "勝者なし（全員の負け）")],
          ["draw", say("A draw", "引き分け")],
          ...(seats.length > 2 ? [byPlaces] : []),
        ]}
        onChange={setWinner}
      />
      {winner === "places" &&
        seats.map((_, seat) => (
          <Pick
            key={seat}
            label={seatName(seats, seat)}
            name={`place-${seat}`}
            options={seats.map((_, index) => [index + 1, placeName(index + 1)])}
          />
        ))}
    </>
  );
}

export function chosenResult(seats: Seat[], field: Fields) {
  const winner = field("winner");
  if (winner === "places")
    return { places: seats.map((_, seat) => Number(field(`place-${seat}`))) };
  if (winner === "draw") return { draw: true };
  return winner === "nobody" ? { allLose: true } : { winners: [Number(winner)] };
}
