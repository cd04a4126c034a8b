import { PanelLeft } from "lucide-react";
import { type CSSProperties, createContext, useContext, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { Separator } from "@/components/ui/separator";
import { Sheet, SheetContent, SheetTitle } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import { Tooltip, TooltipContent, TooltipTrigger } from "@/components/ui/tooltip";
import { useIsMobile } from "@/hooks/use-mobile";
import { compose, look, type Props, part } from "@/lib/kit/part";
import { center, icons } from "@/lib/kit/styles";
import { cn } from "@/lib/utils";

type Openness = { defaultOpen?: boolean; open?: boolean; onOpenChange?: (open: boolean) => void };

function useSidebarState({ defaultOpen = true, open: controlled, onOpenChange }: Openness) {
  const isMobile = useIsMobile();
  const [own, setOwn] = useState(defaultOpen);
  const [openMobile, setOpenMobile] = useState(false);
  const open = controlled ?? own;
  const setOpen = (next: boolean | ((open: boolean) => boolean)) => {
    const value = typeof next === "function" ? next(open) : next;
    setOwn(value);
    onOpenChange?.(value);
  };
  const toggleSidebar = () => (isMobile ? setOpenMobile(!openMobile) : setOpen(!open));
  return { state: open ? ("expanded" as const) : ("collapsed" as const), open, setOpen, openMobile, setOpenMobile, isMobile, toggleSidebar };
}

const State = createContext<ReturnType<typeof useSidebarState> | null>(null);

export function useSidebar() {
  const state = useContext(State);
  if (!state) throw new Error("Sidebar components need a SidebarProvider around them.");
  return state;
}

const Wrapper = part("sidebar-wrapper", "div", "group/sidebar-wrapper flex min-h-svh w-full has-[>[data-variant=inset]]:bg-sidebar");
const widths = { "--sidebar-width": "16rem", "--sidebar-width-icon": "3rem" } as CSSProperties;

export const SidebarProvider = compose<"div", Openness>(({ defaultOpen, open, onOpenChange, style, ...props }, ref) => {
  const state = useSidebarState({ defaultOpen, open, onOpenChange });
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "b" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      state.toggleSidebar();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <State.Provider value={state}>
      <Wrapper {...props} ref={ref} style={{ ...widths, ...style }} />
    </State.Provider>
  );
});

type Placement = { side?: "left" | "right"; variant?: "sidebar" | "floating" | "inset"; collapsible?: "offcanvas" | "icon" | "none" };

const column = "flex flex-col bg-sidebar text-sidebar-foreground";

// The panel is sticky and stays in the flow, so the page needs no spacer beside it.
export const Sidebar = compose<"div", Placement>(({ side = "left", variant = "sidebar", collapsible = "offcanvas", className, ...props }, ref) => {
  const { state, open, isMobile, openMobile, setOpenMobile } = useSidebar();
  if (isMobile && collapsible !== "none") {
    return (
      <Sheet open={openMobile} onOpenChange={setOpenMobile}>
        <SheetContent data-slot="sidebar" data-mobile side={side} showCloseButton={false} aria-describedby={undefined} className={`${column} w-72 gap-0 p-0`}>
          <SheetTitle className="sr-only">Sidebar</SheetTitle>
          {props.children}
        </SheetContent>
      </Sheet>
    );
  }
  const collapsed = open || collapsible === "none" ? "" : collapsible;
  const frame = {
    sidebar: side === "left" ? "border-r" : "border-l",
    floating: "top-2 m-2 h-[calc(100svh-1rem)] rounded-lg border",
    inset: "py-2",
  };
  return (
    <div data-slot="sidebar" data-state={state} data-collapsible={collapsed} data-variant={variant} data-side={side} className={collapsed === "offcanvas" ? "group peer hidden" : "group peer contents"}>
      <nav
        aria-label={side === "left" ? "Sidebar" : "Right sidebar"}
        data-sidebar="sidebar"
        {...props}
        ref={ref}
        className={cn(
          column,
          "w-[var(--sidebar-width)] shrink-0 border-sidebar-border group-data-[collapsible=icon]:w-[var(--sidebar-width-icon)]",
          collapsible !== "none" && ["sticky top-0 z-10 h-svh", frame[variant]],
          className,
        )}
      />
    </div>
  );
});

const toggler = (Base: typeof Button) =>
  compose<typeof Button>(({ onClick, ...props }, ref) => {
    const { toggleSidebar } = useSidebar();
    const toggle: typeof onClick = (event) => {
      onClick?.(event);
      toggleSidebar();
    };
    return <Base aria-label="Toggle Sidebar" variant="ghost" {...props} ref={ref} onClick={toggle} />;
  });

export const SidebarTrigger = part("sidebar-trigger", toggler(Button), "h-7 w-7 p-0", { children: <PanelLeft aria-hidden /> });
export const SidebarRail = part("sidebar-rail", toggler(Button), "absolute inset-y-0 -right-1 h-auto w-2 rounded-none p-0 group-data-[side=right]:right-auto group-data-[side=right]:-left-1", { tabIndex: -1 });
export const SidebarInset = part(
  "sidebar-inset",
  "main",
  "relative flex min-w-0 flex-1 flex-col bg-background peer-data-[variant=inset]:m-2 peer-data-[variant=inset]:rounded-xl peer-data-[variant=inset]:border",
);

const wideOnly = "group-data-[collapsible=icon]:hidden";
const section = "flex flex-col gap-2 p-2";
const pressable = `${icons} rounded-md outline-none ring-sidebar-ring hover:bg-sidebar-accent hover:text-sidebar-accent-foreground focus-visible:ring-2 disabled:pointer-events-none disabled:opacity-50`;
const link = `${pressable} flex w-full items-center gap-2 overflow-hidden px-2 text-left text-sm data-[active=true]:bg-sidebar-accent data-[active=true]:font-medium data-[active=true]:text-sidebar-accent-foreground [&>span]:truncate`;
const corner = `${center} ${wideOnly} absolute top-1 right-1 h-6 min-w-6`;

export const SidebarHeader = part("sidebar-header", "div", section);
export const SidebarFooter = part("sidebar-footer", "div", section);
export const SidebarContent = part("sidebar-content", "div", "flex min-h-0 flex-1 flex-col gap-2 overflow-x-hidden overflow-y-auto");
export const SidebarInput = part("sidebar-input", Input, "h-8 bg-background");
export const SidebarSeparator = part("sidebar-separator", Separator, "mx-2 w-auto bg-sidebar-border");
export const SidebarGroup = part("sidebar-group", "div", "relative flex flex-col p-2");
export const SidebarGroupLabel = part("sidebar-group-label", "div", `${icons} ${wideOnly} flex h-8 items-center px-2 text-xs font-medium text-sidebar-foreground/70`);
export const SidebarGroupAction = part("sidebar-group-action", "button", `${pressable} ${corner} top-3 right-3`);
export const SidebarGroupContent = part("sidebar-group-content", "div", "text-sm");
export const SidebarMenu = part("sidebar-menu", "ul", "flex flex-col gap-1");
export const SidebarMenuItem = part("sidebar-menu-item", "li", "group/menu-item relative");
export const SidebarMenuBadge = part("sidebar-menu-badge", "div", `${corner} pointer-events-none px-1 text-xs font-medium tabular-nums`);
export const SidebarMenuSub = part("sidebar-menu-sub", "ul", `${wideOnly} ml-4 flex flex-col gap-1 border-l border-sidebar-border py-1 pl-2`);
export const SidebarMenuSubItem = part("sidebar-menu-sub-item", "li", "relative");
export const SidebarMenuAction = part(
  "sidebar-menu-action",
  "button",
  look(`${pressable} ${corner}`, { showOnHover: { false: "", true: "group-focus-within/menu-item:opacity-100 group-hover/menu-item:opacity-100 aria-expanded:opacity-100 md:opacity-0" } }),
);

const MenuButton = part(
  "sidebar-menu-button",
  "button",
  look(`${link} peer/menu-button group-data-[collapsible=icon]:size-8`, {
    variant: { default: "", outline: "border border-sidebar-border bg-background" },
    size: { default: "h-8", sm: "h-7 text-xs", lg: "h-12 group-data-[collapsible=icon]:p-0 [&>:first-child]:shrink-0" },
  }),
);
const SubButton = part("sidebar-menu-sub-button", "a", look(`${link} h-7`, { size: { md: "", sm: "text-xs" } }));

export const SidebarMenuSubButton = compose<typeof SubButton, { isActive?: boolean }>(({ isActive = false, ...props }, ref) => <SubButton data-active={isActive} {...props} ref={ref} />);

export const SidebarMenuButton = compose<typeof MenuButton, { isActive?: boolean; tooltip?: string | Props<typeof TooltipContent> }>(({ isActive = false, tooltip, ...props }, ref) => {
  const { open, isMobile } = useSidebar();
  const button = <MenuButton data-active={isActive} {...props} ref={ref} />;
  if (!tooltip) return button;
  return (
    <Tooltip>
      <TooltipTrigger asChild data-slot="sidebar-menu-button">
        {button}
      </TooltipTrigger>
      <TooltipContent side="right" hidden={open || isMobile} {...(typeof tooltip === "string" ? { children: tooltip } : tooltip)} />
    </Tooltip>
  );
});

const Placeholder = part("sidebar-menu-skeleton", "div", "flex h-8 items-center gap-2 px-2");

export const SidebarMenuSkeleton = compose<"div", { showIcon?: boolean }>(({ showIcon, ...props }, ref) => (
  <Placeholder {...props} ref={ref}>
    {showIcon && <Skeleton className="size-4" />}
    <Skeleton className="h-4 w-2/3" />
  </Placeholder>
));
