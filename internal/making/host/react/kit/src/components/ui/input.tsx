import { type Props, part } from "@/lib/kit/part";
import { entry } from "@/lib/kit/styles";

export const Input = part("input", "input", `${entry} flex h-9 min-w-0 py-1 file:h-full file:border-0 file:bg-transparent file:font-medium file:text-inherit`);
export type InputProps = Props<typeof Input>;
