import { useEffect, useRef, useState } from "react";
import { compose, part } from "@/lib/kit/part";
import { hint } from "@/lib/kit/styles";

const Grid = part("table", "table", "w-full caption-bottom text-sm");

// A table that scrolls sideways must be reachable by keyboard; one that fits should be no tab stop.
export const Table = compose<"table">((props, ref) => {
  const frame = useRef<HTMLDivElement>(null);
  const [scrolls, setScrolls] = useState(false);
  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setScrolls(element.scrollWidth > element.clientWidth));
    for (const watched of [element, ...element.children]) observer.observe(watched);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} data-slot="table-container" tabIndex={scrolls ? 0 : undefined} className="relative w-full overflow-x-auto">
      <Grid {...props} ref={ref} />
    </div>
  );
});

export const TableHeader = part("table-header", "thead");
export const TableBody = part("table-body", "tbody", "[&>:last-child]:border-b-0");
export const TableFooter = part("table-footer", "tfoot", "border-t bg-muted/60 font-medium [&>:last-child]:border-b-0");
export const TableRow = part("table-row", "tr", "border-b hover:bg-muted/60 data-[state=selected]:bg-muted");
export const TableHead = part("table-head", "th", "h-10 px-2 text-left font-medium text-muted-foreground");
export const TableCell = part("table-cell", "td", "p-2");
export const TableCaption = part("table-caption", "caption", `${hint} mt-4`);
