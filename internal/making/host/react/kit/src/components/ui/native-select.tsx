import { look, part } from "@/lib/kit/part";
import { entry } from "@/lib/kit/styles";

export const NativeSelect = part("native-select", "select", look(`${entry} w-fit`, { size: { default: "h-9", sm: "h-8" } }));
export const NativeSelectOption = part("native-select-option", "option");
export const NativeSelectOptGroup = part("native-select-optgroup", "optgroup");
