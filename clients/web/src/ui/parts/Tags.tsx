/** A tag for each of the texts that there is. */
export function Tags({ of }: { of: (string | false | 0 | undefined)[] }) {
  return of.filter(Boolean).map((text) => (
    <span key={text} class="tag">
      {text}
    </span>
  ));
}
