import { Root } from "@radix-ui/react-toggle";
import { look, part } from "@/lib/kit/part";
import { control, hover, icons } from "@/lib/kit/styles";

export const toggleVariants = look(
  `${control} ${hover} ${icons} inline-flex items-center justify-center gap-2 rounded-md text-sm font-medium whitespace-nowrap data-[state=on]:bg-accent data-[state=on]:text-accent-foreground`,
  { variant: { default: "", outline: "border border-input" }, size: { default: "h-9 px-2.5", sm: "h-8 px-2", lg: "h-10 px-3" } },
);

export const Toggle = part("toggle", Root, toggleVariants);
