import { Indicator, Root } from "@radix-ui/react-checkbox";
import { Check, Minus } from "lucide-react";
import { part } from "@/lib/kit/part";
import { center, control } from "@/lib/kit/styles";

const mark = (
  <Indicator data-slot="checkbox-indicator" className={`${center} group/mark`}>
    <Check aria-hidden className="size-3.5 group-data-[state=indeterminate]/mark:hidden" />
    <Minus aria-hidden className="hidden size-3.5 group-data-[state=indeterminate]/mark:block" />
  </Indicator>
);

export const Checkbox = part(
  "checkbox",
  Root,
  `${control} peer h-4 w-4 shrink-0 rounded-[4px] border border-muted-foreground data-[state=checked]:border-primary data-[state=checked]:bg-primary data-[state=checked]:text-primary-foreground`,
  { children: mark },
);
