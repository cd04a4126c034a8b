import { look, part } from "@/lib/kit/part";
import { center, hint } from "@/lib/kit/styles";

const column = "flex max-w-sm flex-col items-center";

export const Empty = part("empty", "div", `${center} flex-1 flex-col gap-6 rounded-lg border-dashed p-8 text-center`);
export const EmptyHeader = part("empty-header", "div", `${column} gap-2`);
export const EmptyMedia = part("empty-icon", "div", look(`${center} mb-2`, { variant: { default: "", icon: "size-10 rounded-lg bg-muted" } }));
export const EmptyTitle = part("empty-title", "div", "text-lg font-medium");
export const EmptyDescription = part("empty-description", "div", `${hint} [&_a]:underline`);
export const EmptyContent = part("empty-content", "div", `${column} w-full gap-4 text-sm`);
