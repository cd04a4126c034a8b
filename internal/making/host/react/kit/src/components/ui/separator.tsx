import { Root } from "@radix-ui/react-separator";
import { compose } from "@/lib/kit/part";
import { cn } from "@/lib/utils";

export const Separator = compose<typeof Root>(({ className, ...props }, ref) => (
  <Root data-slot="separator" decorative {...props} ref={ref} className={cn("shrink-0 bg-border", props.orientation === "vertical" ? "h-full w-px" : "h-px w-full", className)} />
));
