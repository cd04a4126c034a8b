import { Indicator, Item, Root } from "@radix-ui/react-radio-group";
import { part } from "@/lib/kit/part";
import { control } from "@/lib/kit/styles";

export const RadioGroup = part("radio-group", Root, "grid gap-3");
export const RadioGroupItem = part("radio-group-item", Item, `${control} peer h-4 w-4 shrink-0 rounded-full border border-muted-foreground text-primary`, {
  children: <Indicator data-slot="radio-group-indicator" className="m-auto block size-2 rounded-full bg-current" />,
});
