import { useLayoutEffect } from "preact/hooks";

const ASKED = ".dock, .actions, .mat [data-mark]:not([data-mark=blocked])";

/** What to have in view: the first of these that there is room for. */
const WISHES = [".mat", `${ASKED}, .mat .hand .card`, ASKED, ".dock"];

/**
 * While the table asks or tells the player something, scrolls no further than it takes to show
 * that. It does so at each `occasion`, and when the table or the window changes size in front of them.
 */
export function useInSight(wanted: boolean, occasion: unknown[]): void {
  useLayoutEffect(() => {
    if (!wanted) return;
    bringIntoView();
    function onResize() {
      const { top, bottom } = extentOf(".mat");
      if (Math.min(bottom, innerHeight) - Math.max(top, 0) > innerHeight / 2) bringIntoView();
    }
    const sizes = new ResizeObserver(onResize);
    for (const part of document.querySelectorAll(".table, .mat, .gauge")) sizes.observe(part);
    return () => sizes.disconnect();
  }, [wanted, ...occasion]);
}

function bringIntoView() {
  const extents = WISHES.map(extentOf);
  const { top, bottom } =
    extents.find(({ top, bottom }) => bottom - top <= innerHeight) ?? extentOf(".dock");
  if (Number.isFinite(top))
    scrollBy(0, Math.min(top, Math.max(0, Math.ceil(bottom) - innerHeight)));
}

function extentOf(selector: string) {
  const boxes = [...document.querySelectorAll(selector)].map((part) =>
    part.getBoundingClientRect(),
  );
  return {
    top: Math.min(...boxes.map(({ top }) => top)),
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
  };
}
