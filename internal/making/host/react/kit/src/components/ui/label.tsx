import { Root } from "@radix-ui/react-label";
import { part } from "@/lib/kit/part";

export const Label = part("label", Root, "kit-label text-sm leading-none font-medium peer-disabled:opacity-50");
