import { Content, Portal, Trigger } from "@radix-ui/react-hover-card";
import { part } from "@/lib/kit/part";
import { portalled } from "@/lib/kit/portalled";
import { floating } from "@/lib/kit/styles";

export { HoverCard } from "@radix-ui/react-hover-card";

export const HoverCardTrigger = part("hover-card-trigger", Trigger);
export const HoverCardContent = portalled(Portal, part("hover-card-content", Content, `${floating} w-64 p-4`, { sideOffset: 4 }));
