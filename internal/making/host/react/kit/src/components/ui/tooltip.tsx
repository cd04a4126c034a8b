import * as Radix from "@radix-ui/react-tooltip";
import { createContext, useContext } from "react";
import { part } from "@/lib/kit/part";
import { portalled } from "@/lib/kit/portalled";
import { floating } from "@/lib/kit/styles";

const Provided = createContext(false);

export const TooltipProvider = (props: Radix.TooltipProviderProps) => (
  <Provided.Provider value={true}>
    <Radix.Provider delayDuration={0} {...props} />
  </Provided.Provider>
);

export function Tooltip(props: Radix.TooltipProps) {
  const tooltip = <Radix.Root {...props} />;
  return useContext(Provided) ? tooltip : <TooltipProvider>{tooltip}</TooltipProvider>;
}

export const TooltipTrigger = part("tooltip-trigger", Radix.Trigger);
export const TooltipContent = portalled(Radix.Portal, part("tooltip-content", Radix.Content, `${floating} px-3 py-1.5 text-xs`, { sideOffset: 4 }));
