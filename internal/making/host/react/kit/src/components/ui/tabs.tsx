import { Content, List, Root, Trigger } from "@radix-ui/react-tabs";
import { useEffect } from "react";
import { useElement } from "@/lib/kit/dom";
import { compose, look, part } from "@/lib/kit/part";
import { control, focus, icons } from "@/lib/kit/styles";

export const tabsListVariants = look("inline-flex w-fit items-center p-1 text-muted-foreground aria-[orientation=vertical]:flex-col aria-[orientation=vertical]:items-stretch", {
  variant: { default: "rounded-lg bg-muted", line: "gap-1 *:rounded-none *:border-b-2 *:border-transparent [&>[data-state=active]]:border-foreground" },
});

export const Tabs = part("tabs", Root, "data-[orientation=vertical]:flex data-[orientation=vertical]:items-start data-[orientation=vertical]:gap-2");
export const TabsList = part("tabs-list", List, tabsListVariants);
export const TabsContent = part("tabs-content", Content, `${focus} mt-2 flex-1 [&[hidden]]:hidden`);

const Tab = part(
  "tabs-trigger",
  Trigger,
  `${control} ${icons} inline-flex flex-1 items-center justify-center gap-1.5 rounded-md px-3 py-1 text-sm font-medium whitespace-nowrap data-[state=active]:bg-background data-[state=active]:text-foreground`,
);

// Tabs often serve as a filter, without panels. Radix then points aria-controls at nothing.
export const TabsTrigger = compose<typeof Tab>((props, ref) => {
  const own = useElement(ref);
  useEffect(() => {
    const tab = own.current;
    const panel = tab?.id.replace("-trigger-", "-content-");
    if (!tab || !panel || panel === tab.id) return;
    if (document.getElementById(panel)) tab.setAttribute("aria-controls", panel);
    else tab.removeAttribute("aria-controls");
  });
  return <Tab {...props} ref={own} />;
});
