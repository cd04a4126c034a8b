import { Content, Root, Trigger } from "@radix-ui/react-collapsible";
import { part } from "@/lib/kit/part";

export const Collapsible = part("collapsible", Root);
export const CollapsibleTrigger = part("collapsible-trigger", Trigger);
export const CollapsibleContent = part("collapsible-content", Content);
