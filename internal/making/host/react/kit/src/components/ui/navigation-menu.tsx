import * as Radix from "@radix-ui/react-navigation-menu";
import { ChevronDown } from "lucide-react";
import { useMounted } from "@/lib/kit/dom";
import { compose, look, part } from "@/lib/kit/part";
import { center, control, floating, focus, hover } from "@/lib/kit/styles";

export const navigationMenuTriggerStyle = look(`${control} ${hover} group inline-flex h-9 w-max items-center gap-1 rounded-md px-4 py-2 text-sm font-medium data-[state=open]:bg-accent`, {});

const Root = part("navigation-menu", Radix.Root, `${center} relative z-10 w-max max-w-full`);
const Trigger = part("navigation-menu-trigger", Radix.Trigger, navigationMenuTriggerStyle);
const Content = part("navigation-menu-content", Radix.Content, `${floating} absolute top-full left-0 mt-1.5 w-max max-w-[90vw] p-2`);

export const NavigationMenuList = part("navigation-menu-list", Radix.List, `${center} list-none gap-1`);
export const NavigationMenuItem = part("navigation-menu-item", Radix.Item, "relative");
export const NavigationMenuLink = part("navigation-menu-link", Radix.Link, `${focus} ${hover} block rounded-sm p-2 text-sm data-[active]:bg-accent`);
export const NavigationMenuIndicator = part("navigation-menu-indicator", Radix.Indicator, "top-full h-0.5 bg-border");

// Content opens below its own item, whatever `viewport` says: Radix's viewport warns about a ref under React 18.
export const NavigationMenuViewport = (_: Radix.NavigationMenuViewportProps) => null;
export const NavigationMenu = compose<typeof Root, { viewport?: boolean }>(({ viewport: _, ...props }, ref) => <Root {...props} ref={ref} />);

export const NavigationMenuTrigger = compose<typeof Trigger>(({ children, ...props }, ref) => (
  <Trigger {...props} ref={ref}>
    {children}
    <ChevronDown aria-hidden className="size-3 group-data-[state=open]:rotate-180" />
  </Trigger>
));

/** Radix puts a focusable, aria-hidden span before open content, which axe reports. */
function exposeFocusProxy(content: HTMLElement) {
  content.parentElement?.querySelector(":scope > span[aria-hidden][tabindex]")?.removeAttribute("aria-hidden");
}

export const NavigationMenuContent = compose<typeof Content>((props, ref) => <Content {...props} ref={useMounted(ref, exposeFocusProxy)} />);
