import { Indicator, Root } from "@radix-ui/react-progress";
import { compose, part } from "@/lib/kit/part";

const Track = part("progress", Root, "relative h-2 w-full overflow-hidden rounded-full bg-primary/15", { "aria-label": "Progress" });

// Radix logs an error for a value out of range, such as a budget that is overspent.
export const Progress = compose<typeof Root>(({ value, max = 100, ...props }, ref) => {
  const limit = max > 0 ? max : 100;
  const shown = value == null ? null : Math.min(Math.max(Number(value) || 0, 0), limit);
  return (
    <Track {...props} ref={ref} value={shown} max={limit}>
      <Indicator data-slot="progress-indicator" className="h-full bg-primary" style={{ width: `${(100 * (shown ?? 0)) / limit}%` }} />
    </Track>
  );
});
