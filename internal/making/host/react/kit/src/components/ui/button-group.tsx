import { Separator } from "@/components/ui/separator";
import { look, part } from "@/lib/kit/part";
import { box, icons } from "@/lib/kit/styles";

export const buttonGroupVariants = look("flex w-fit has-[>[data-slot=button-group]]:gap-2 [&>:focus-visible]:z-10", {
  orientation: {
    horizontal: "[&>*+*]:rounded-l-none [&>*+*]:border-l-0 [&>:not(:last-child)]:rounded-r-none",
    vertical: "flex-col [&>*+*]:rounded-t-none [&>*+*]:border-t-0 [&>:not(:last-child)]:rounded-b-none",
  },
});

export const ButtonGroup = part("button-group", "div", buttonGroupVariants, { role: "group" });
export const ButtonGroupText = part("button-group-text", "div", `${box} ${icons} flex items-center gap-2 bg-muted px-3 text-sm font-medium`);
export const ButtonGroupSeparator = part("button-group-separator", Separator, "h-auto min-h-px self-stretch", { orientation: "vertical" });
