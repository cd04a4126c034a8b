import { part } from "@/lib/kit/part";
import { hint } from "@/lib/kit/styles";

// The theme spaces the kit-card classes, differently for each Tailwind.
export const Card = part("card", "div", "kit-card rounded-xl border bg-card text-card-foreground shadow-[0_1px_2px_0_#0000000f]");
export const CardHeader = part("card-header", "div", "kit-card-header px-6 has-[>[data-slot=card-action]]:grid has-[>[data-slot=card-action]]:grid-cols-[1fr_auto]");
export const CardTitle = part("card-title", "div", "kit-card-title leading-tight font-semibold");
export const CardDescription = part("card-description", "div", hint);
export const CardAction = part("card-action", "div", "col-start-2 row-start-1 row-end-3 ml-2 self-start justify-self-end");
export const CardContent = part("card-content", "div", "kit-card-section px-6");
export const CardFooter = part("card-footer", "div", "kit-card-section flex items-center px-6");
