import { part } from "@/lib/kit/part";

const keys = "inline-flex items-center gap-1 font-sans";

export const Kbd = part("kbd", "kbd", `${keys} h-5 min-w-5 justify-center rounded-sm bg-muted px-1 text-xs font-medium text-muted-foreground [:where(&)_svg]:size-3`);
export const KbdGroup = part("kbd-group", "kbd", keys);
