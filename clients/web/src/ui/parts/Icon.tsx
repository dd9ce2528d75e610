/** Line drawings on a grid of 24. */
const PATHS = {
  // Diets and energy.
  meat: "M5 13c0-4 4-8 8-8l6 6c0 4-4 8-8 8zm11-5 4-4m-1-2 3 3M8 16l-4 4m-2-1 3 3m5-11 3 3",
  plant: "M5 19C3 9 10 4 20 4c0 10-4 17-15 15zm-2 2L15 9",
  fish: "M2 12c4-7 11-7 15 0-4 7-11 7-15 0zm15 0 5-5v10zM7 11v.1",
  bowl: "M3 12h18c0 4-2 6-5 7v2H8v-2c-3-1-5-3-5-7zm3 0a6 5 0 0 1 12 0M14 7l6-5",
  spark: "m12 2 2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
  // Kinds of card.
  event: "M14 2 5 14h6l-1 8 9-12h-6z",
  field: "m2 20 7-13 4 7 3-4 6 10zM7 11l2 1 2-1",
  item: "M10 2h4m-3 0v2c-3 1-3 4-1 6-6 3-5 12 2 12s8-9 2-12c2-2 2-5-1-6V2M9 10h6",
  shield: "m12 2 8 3v6c0 5-3 9-8 11-5-2-8-6-8-11V5zm0 0v20",
  // Numbers and states.
  sword: "m20 3-11 11m11-11v4l-9 9m9-13h-4l-9 9m-2-1 7 7m-4-3-5 5",
  heart: "M12 20C4 14 3 11 3 8.5 3 4 9 3 12 8c3-5 9-4 9 .5 0 2.5-1 5.5-9 11.5z",
  sleep: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  waves: "M2 8c3-4 7 4 10 0s7 4 10 0M2 13c3-4 7 4 10 0s7 4 10 0M2 18c3-4 7 4 10 0s7 4 10 0",
  knot: "M10 14a4 4 0 0 0 6 0l4-4a4 4 0 0 0-6-6l-1 1m1 5a4 4 0 0 0-6 0l-4 4a4 4 0 0 0 6 6l1-1",
  drop: "M12 2c4 6 7 9 7 13a7 7 0 0 1-14 0c0-4 3-7 7-13z",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4v5l3 2",
  deck: "M8 3h11v15H8zM5 6v15h11",
  hand: "m3 8 6-2 4 13-6 2zm8-3h7v14h-5m5-11 3 1-3 10",
  tray: "M3 13v7h18v-7M12 3v12m-4-4 4 4 4-4",
  barn: "M3 21V10l9-7 9 7v11zm5 0v-8h8v8m-8-8 8 8m0-8-8 8",
  search: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12 6 6",
  // Controls.
  check: "m4 13 5 5L20 6",
  cross: "m5 5 14 14M19 5 5 19",
  dash: "M5 12h14",
  plus: "M5 12h14M12 5v14",
  undo: "M9 4 4 9l5 5M4 9h10a5 5 0 0 1 0 11h-4",
  redo: "m15 4 5 5-5 5m5-5H10a5 5 0 0 0 0 11h4",
  aim: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm0-4v7m0 8v7M1 12h7m8 0h7",
  play: "m7 4 13 8-13 8z",
  pause: "M8 5v14m8-14v14",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "m15 5-8 7 8 7",
  next: "m9 5 8 7-8 7",
  farBack: "m12 5-8 7 8 7m8-14-8 7 8 7",
  farNext: "m12 5 8 7-8 7M4 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
};

export type IconName = keyof typeof PATHS;

/** With no label, an icon only adorns the words beside it. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[name]} />
    </svg>
  );
}
