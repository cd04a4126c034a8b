import * as Radix from "@radix-ui/react-accordion";
import { ChevronDown } from "lucide-react";
import { compose, part } from "@/lib/kit/part";
import { control } from "@/lib/kit/styles";

export const Accordion = part("accordion", Radix.Root);
export const AccordionItem = part("accordion-item", Radix.Item, "border-b last:border-b-0");
export const AccordionContent = part("accordion-content", Radix.Content, "text-sm data-[state=closed]:hidden pb-4");

const Trigger = part("accordion-trigger", Radix.Trigger, `${control} group/accordion flex w-full items-center justify-between gap-4 rounded-sm py-4 text-left text-sm font-medium hover:underline`);

// The trigger is in no heading: the kit cannot know which level would fit the page.
export const AccordionTrigger = compose<typeof Trigger>(({ children, ...props }, ref) => (
  <Trigger {...props} ref={ref}>
    {children}
    <ChevronDown aria-hidden className="size-4 shrink-0 text-muted-foreground group-data-[state=open]/accordion:rotate-180" />
  </Trigger>
));
