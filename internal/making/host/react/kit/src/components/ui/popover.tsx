import * as Radix from "@radix-ui/react-popover";
import { part } from "@/lib/kit/part";
import { portalled } from "@/lib/kit/portalled";
import { floating, hint, stack } from "@/lib/kit/styles";

export { Popover } from "@radix-ui/react-popover";

export const PopoverTrigger = part("popover-trigger", Radix.Trigger);
export const PopoverAnchor = part("popover-anchor", Radix.Anchor);
export const PopoverClose = part("popover-close", Radix.Close);
export const PopoverContent = portalled(Radix.Portal, part("popover-content", Radix.Content, `${floating} w-72 p-4`, { sideOffset: 4, "aria-label": "Popover" }));
export const PopoverHeader = part("popover-header", "div", stack);
export const PopoverTitle = part("popover-title", "div", "text-sm font-medium");
export const PopoverDescription = part("popover-description", "p", hint);
