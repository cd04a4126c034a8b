import { Drawer as Vaul } from "vaul";
import { compose, part } from "@/lib/kit/part";
import { backdrop, heading, hint, stack } from "@/lib/kit/styles";
import { cn } from "@/lib/utils";

export const { Root: Drawer, Portal: DrawerPortal } = Vaul;
export const DrawerTrigger = part("drawer-trigger", Vaul.Trigger);
export const DrawerClose = part("drawer-close", Vaul.Close);
export const DrawerOverlay = part("drawer-overlay", Vaul.Overlay, backdrop);
export const DrawerHeader = part("drawer-header", "div", `${stack} p-4`);
export const DrawerFooter = part("drawer-footer", "div", `${stack} mt-auto p-4`);
export const DrawerTitle = part("drawer-title", Vaul.Title, heading);
export const DrawerDescription = part("drawer-description", Vaul.Description, hint);

const Panel = part(
  "drawer-content",
  Vaul.Content,
  cn(
    "group/drawer fixed inset-0 z-50 flex max-h-dvh flex-col border bg-background outline-none",
    "data-[vaul-drawer-direction=bottom]:top-auto data-[vaul-drawer-direction=bottom]:rounded-t-xl",
    "data-[vaul-drawer-direction=top]:bottom-auto data-[vaul-drawer-direction=top]:rounded-b-xl",
    "data-[vaul-drawer-direction=left]:right-auto data-[vaul-drawer-direction=left]:w-[min(75%,24rem)]",
    "data-[vaul-drawer-direction=right]:left-auto data-[vaul-drawer-direction=right]:w-[min(75%,24rem)]",
  ),
);

export const DrawerContent = compose<typeof Panel>(({ children, ...props }, ref) => (
  <DrawerPortal>
    <DrawerOverlay />
    <Panel {...props} ref={ref}>
      <div className="mt-3 hidden h-1.5 w-24 shrink-0 self-center rounded-full bg-border group-data-[vaul-drawer-direction=bottom]/drawer:block" />
      {children}
    </Panel>
  </DrawerPortal>
));
