import { Command as Cmdk } from "cmdk";
import { Search } from "lucide-react";
import { Dialog, DialogContent, DialogDescription, DialogTitle } from "@/components/ui/dialog";
import { compose, type Props, part } from "@/lib/kit/part";
import { row, rule, shortcut } from "@/lib/kit/styles";
import { cn } from "@/lib/utils";

export const Command = part("command", Cmdk, "flex w-full flex-col overflow-hidden rounded-md bg-popover text-popover-foreground", { label: "Search" });
export const CommandList = part("command-list", Cmdk.List, "max-h-72 overflow-y-auto");
export const CommandGroup = part(
  "command-group",
  Cmdk.Group,
  "p-1 [&>[cmdk-group-heading]]:p-2 [&>[cmdk-group-heading]]:text-xs [&>[cmdk-group-heading]]:font-medium [&>[cmdk-group-heading]]:text-muted-foreground",
);
export const CommandItem = part("command-item", Cmdk.Item, `${row} aria-selected:bg-accent aria-selected:text-accent-foreground aria-disabled:pointer-events-none aria-disabled:opacity-50`);
export const CommandShortcut = part("command-shortcut", "span", shortcut);
// A listbox may hold only options and groups, and must hold one.
export const CommandSeparator = part("command-separator", Cmdk.Separator, `${rule} m-0`, { "aria-hidden": true });
export const CommandEmpty = compose<typeof Cmdk.Empty>(({ children, className, ...props }, ref) => (
  <Cmdk.Empty data-slot="command-empty" {...props} ref={ref} className={cn("p-6 text-center text-sm", className)}>
    <div role="option" aria-disabled aria-selected={false} tabIndex={-1}>
      {children}
    </div>
  </Cmdk.Empty>
));

const Entry = part("command-input", Cmdk.Input, "h-10 w-full bg-transparent text-sm outline-none placeholder:text-muted-foreground");

export const CommandInput = compose<typeof Entry>((props, ref) => (
  <div data-slot="command-input-wrapper" className="flex items-center gap-2 border-b px-3 focus-within:border-ring">
    <Search aria-hidden className="size-4 shrink-0 text-muted-foreground" />
    <Entry {...props} ref={ref} />
  </div>
));

type CommandDialogProps = Props<typeof Dialog> & { title?: string; description?: string; className?: string; showCloseButton?: boolean };

export const CommandDialog = ({ title = "Commands", description = "Type to find a command.", className, showCloseButton, children, ...props }: CommandDialogProps) => (
  <Dialog {...props}>
    <DialogContent showCloseButton={showCloseButton} className={cn("gap-0 p-0", className)}>
      <DialogTitle className="sr-only">{title}</DialogTitle>
      <DialogDescription className="sr-only">{description}</DialogDescription>
      <Command>{children}</Command>
    </DialogContent>
  </Dialog>
);
