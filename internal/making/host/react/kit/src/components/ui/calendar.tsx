import { ChevronDown, ChevronLeft, ChevronRight, ChevronUp } from "lucide-react";
import { type ChevronProps, DayButton, type DayButtonProps, DayPicker, type DayPickerProps, type Labels } from "react-day-picker";
import { type ButtonProps, buttonVariants } from "@/components/ui/button";
import { center, fills, focus, hover } from "@/lib/kit/styles";
import { cn } from "@/lib/utils";

export type CalendarProps = DayPickerProps & { buttonVariant?: ButtonProps["variant"] };

const chevrons = { left: ChevronLeft, right: ChevronRight, up: ChevronUp, down: ChevronDown };
const cell = "h-[var(--cell-size)] min-w-[var(--cell-size)]";

// The default says "March 1st", in which axe does not find the visible "1".
const labelDayButton: Labels["labelDayButton"] = (date, { today, selected }, options) =>
  [today && "Today", date.toLocaleDateString(options?.locale?.code ?? "en-US", { dateStyle: "full" }), selected && "selected"].filter(Boolean).join(", ");

function Chevron({ orientation = "left" }: ChevronProps) {
  const Icon = chevrons[orientation];
  return <Icon aria-hidden className="size-4" />;
}

export function CalendarDayButton({ className, ...props }: DayButtonProps) {
  const { selected, range_middle } = props.modifiers;
  return <DayButton {...props} className={cn(center, focus, cell, "w-full flex-col rounded-md disabled:pointer-events-none", selected && !range_middle ? fills.default : hover, className)} />;
}

export function Calendar({ className, classNames, components, labels, buttonVariant = "ghost", ...props }: CalendarProps) {
  const step = buttonVariants({ variant: buttonVariant, size: "icon-sm", className: "pointer-events-auto aria-disabled:opacity-50" });
  const classes: Record<string, string> = {
    months: "relative flex flex-wrap gap-4",
    month: "grow",
    nav: "pointer-events-none absolute inset-x-0 top-0 flex justify-between",
    button_previous: step,
    button_next: step,
    month_caption: `${center} mb-3 h-8 px-8 font-medium`,
    caption_label: "flex items-center gap-1",
    dropdowns: "flex gap-1.5",
    dropdown_root: "relative rounded-md border px-1.5 py-1 ring-ring focus-within:ring-2",
    dropdown: "absolute inset-0 opacity-0",
    month_grid: "w-full border-separate border-spacing-x-0 border-spacing-y-1",
    weekday: "text-xs font-normal text-muted-foreground",
    week_number: `${cell} text-xs font-normal text-muted-foreground`,
    day: "h-[var(--cell-size)] w-[var(--cell-size)] p-0 text-center",
    today: "rounded-md bg-accent text-accent-foreground",
    range_start: "rounded-l-md bg-accent",
    range_middle: "bg-accent text-accent-foreground",
    range_end: "rounded-r-md bg-accent",
    outside: "text-muted-foreground",
    disabled: "opacity-50",
    hidden: "invisible",
  };
  for (const [name, extra] of Object.entries(classNames ?? {})) classes[name] = cn(classes[name], extra);
  return (
    <DayPicker
      data-slot="calendar"
      showOutsideDays
      {...props}
      className={cn("w-fit p-3 text-sm [--cell-size:2rem]", className)}
      classNames={classes}
      labels={{ labelDayButton, ...labels }}
      components={{ Chevron, DayButton: CalendarDayButton, ...components }}
    />
  );
}
