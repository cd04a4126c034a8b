import * as Radix from "@radix-ui/react-context-menu";
import { menuParts } from "@/lib/kit/menu";
import { part } from "@/lib/kit/part";

export { ContextMenuPortal, ContextMenuSub } from "@radix-ui/react-context-menu";

// Not modal, for the reason given at DropdownMenu.
export const ContextMenu = (props: Radix.ContextMenuProps) => <Radix.Root modal={false} {...props} />;
export const ContextMenuTrigger = part("context-menu-trigger", Radix.Trigger);
export const {
  Content: ContextMenuContent,
  Group: ContextMenuGroup,
  Label: ContextMenuLabel,
  Item: ContextMenuItem,
  CheckboxItem: ContextMenuCheckboxItem,
  RadioGroup: ContextMenuRadioGroup,
  RadioItem: ContextMenuRadioItem,
  Separator: ContextMenuSeparator,
  Shortcut: ContextMenuShortcut,
  SubTrigger: ContextMenuSubTrigger,
  SubContent: ContextMenuSubContent,
} = menuParts("context-menu", Radix);
