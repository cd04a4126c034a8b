import * as Radix from "@radix-ui/react-dropdown-menu";
import { menuParts } from "@/lib/kit/menu";
import { part } from "@/lib/kit/part";

export { DropdownMenuPortal, DropdownMenuSub } from "@radix-ui/react-dropdown-menu";

// A modal menu puts aria-hidden on focusable content, which axe reports.
export const DropdownMenu = (props: Radix.DropdownMenuProps) => <Radix.Root modal={false} {...props} />;
export const DropdownMenuTrigger = part("dropdown-menu-trigger", Radix.Trigger);
export const {
  Content: DropdownMenuContent,
  Group: DropdownMenuGroup,
  Label: DropdownMenuLabel,
  Item: DropdownMenuItem,
  CheckboxItem: DropdownMenuCheckboxItem,
  RadioGroup: DropdownMenuRadioGroup,
  RadioItem: DropdownMenuRadioItem,
  Separator: DropdownMenuSeparator,
  Shortcut: DropdownMenuShortcut,
  SubTrigger: DropdownMenuSubTrigger,
  SubContent: DropdownMenuSubContent,
} = menuParts("dropdown-menu", Radix, { sideOffset: 4 });
