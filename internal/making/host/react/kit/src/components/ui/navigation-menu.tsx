import * as Radix from "@radix-ui/react-navigation-menu";
import { ChevronDown } from "lucide-react";
import { createContext, useContext } from "react";
import { compose, look, part } from "@/lib/kit/part";
import { center, control, floating, focus, hover } from "@/lib/kit/styles";
import { cn } from "@/lib/utils";

export const navigationMenuTriggerStyle = look(`${control} ${hover} group inline-flex h-9 w-max items-center gap-1 rounded-md px-4 py-2 text-sm font-medium data-[state=open]:bg-accent`, {});

const below = `${floating} absolute top-full left-0 mt-1.5`;
const HasViewport = createContext(true);
const Root = part("navigation-menu", Radix.Root, `${center} relative z-10 w-max max-w-full`);
const Trigger = part("navigation-menu-trigger", Radix.Trigger, navigationMenuTriggerStyle);
const Content = part("navigation-menu-content", Radix.Content, "w-max max-w-[90vw] p-2");

export const NavigationMenuList = part("navigation-menu-list", Radix.List, `${center} list-none gap-1`);
export const NavigationMenuItem = part("navigation-menu-item", Radix.Item, "relative");
export const NavigationMenuLink = part("navigation-menu-link", Radix.Link, `${focus} ${hover} block rounded-sm p-2 text-sm data-[active]:bg-accent`);
export const NavigationMenuViewport = part("navigation-menu-viewport", Radix.Viewport, below);
export const NavigationMenuIndicator = part("navigation-menu-indicator", Radix.Indicator, "top-full h-0.5 bg-border");

export const NavigationMenu = compose<typeof Root, { viewport?: boolean }>(({ viewport = true, children, ...props }, ref) => (
  <Root data-viewport={viewport} {...props} ref={ref}>
    <HasViewport.Provider value={viewport}>{children}</HasViewport.Provider>
    {viewport && <NavigationMenuViewport />}
  </Root>
));

export const NavigationMenuTrigger = compose<typeof Trigger>(({ children, ...props }, ref) => (
  <Trigger {...props} ref={ref}>
    {children}
    <ChevronDown aria-hidden className="size-3 group-data-[state=open]:rotate-180" />
  </Trigger>
));

export const NavigationMenuContent = compose<typeof Content>(({ className, ...props }, ref) => <Content {...props} ref={ref} className={cn(!useContext(HasViewport) && below, className)} />);
