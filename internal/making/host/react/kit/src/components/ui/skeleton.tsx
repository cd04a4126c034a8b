import { part } from "@/lib/kit/part";

export const Skeleton = part("skeleton", "div", "rounded-md bg-muted motion-safe:animate-pulse");
