import * as Radix from "@radix-ui/react-avatar";
import { look, part } from "@/lib/kit/part";
import { center, fills } from "@/lib/kit/styles";

const disc = `${center} rounded-full bg-muted`;

export const Avatar = part("avatar", Radix.Root, look("relative flex shrink-0 overflow-hidden rounded-full has-[>[data-slot=avatar-badge]]:overflow-visible", { size: { default: "h-9 w-9", sm: "h-6 w-6", lg: "h-10 w-10" } }));
export const AvatarImage = part("avatar-image", Radix.Image, "h-full w-full rounded-[inherit] object-cover", { alt: "" });
export const AvatarFallback = part("avatar-fallback", Radix.Fallback, `${disc} h-full w-full`);
export const AvatarBadge = part("avatar-badge", "span", `${center} ${fills.default} absolute right-0 bottom-0 size-2.5 rounded-full ring-2 ring-background`);
export const AvatarGroup = part("avatar-group", "div", "flex -space-x-2 *:ring-2 *:ring-background");
export const AvatarGroupCount = part("avatar-group-count", "div", `${disc} relative size-9 text-sm text-muted-foreground`);
