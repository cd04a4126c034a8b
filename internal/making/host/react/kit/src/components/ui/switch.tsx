import { Root, Thumb } from "@radix-ui/react-switch";
import { look, part } from "@/lib/kit/part";
import { control } from "@/lib/kit/styles";

const track = look(`${control} peer inline-flex shrink-0 rounded-full p-0.5 align-middle data-[state=checked]:justify-end data-[state=checked]:bg-primary data-[state=unchecked]:bg-input`, {
  size: { default: "h-5 w-9", sm: "h-4 w-7" },
});

export const Switch = part("switch", Root, track, { children: <Thumb data-slot="switch-thumb" className="aspect-square h-full rounded-full bg-background" /> });
