import { Separator } from "@/components/ui/separator";
import { look, part } from "@/lib/kit/part";
import { center, focus, hint, icons } from "@/lib/kit/styles";

const line = "flex items-center gap-2";
const item = look(`${focus} flex flex-wrap items-center rounded-md border border-transparent text-sm`, {
  variant: { default: "", outline: "border-border", muted: "bg-muted/60" },
  size: { default: "gap-4 p-4", sm: "gap-3 px-4 py-3", xs: "gap-2 p-2" },
});
const media = look(`${center} shrink-0`, {
  variant: { default: "", icon: `${icons} size-8 rounded-sm border bg-muted`, image: "size-10 overflow-hidden rounded-sm *:size-full *:object-cover" },
});

export const Item = part("item", "div", item);
export const ItemGroup = part("item-group", "div", "flex flex-col");
export const ItemSeparator = part("item-separator", Separator);
export const ItemMedia = part("item-media", "div", media);
export const ItemContent = part("item-content", "div", "flex min-w-0 flex-1 flex-col gap-1");
export const ItemTitle = part("item-title", "div", `${line} font-medium`);
export const ItemDescription = part("item-description", "p", hint);
export const ItemActions = part("item-actions", "div", line);
export const ItemHeader = part("item-header", "div", `${line} w-full justify-between`);
export const ItemFooter = part("item-footer", "div", `${line} w-full justify-between`);
