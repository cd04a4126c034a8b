import { type Props, part } from "@/lib/kit/part";
import { entry } from "@/lib/kit/styles";

export const Textarea = part("textarea", "textarea", `${entry} flex min-h-16 py-2`);
export type TextareaProps = Props<typeof Textarea>;
