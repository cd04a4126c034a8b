import { Root } from "@radix-ui/react-aspect-ratio";
import { part } from "@/lib/kit/part";

export const AspectRatio = part("aspect-ratio", Root);
