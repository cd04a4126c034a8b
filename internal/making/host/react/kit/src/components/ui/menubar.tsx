import * as Radix from "@radix-ui/react-menubar";
import { menuParts } from "@/lib/kit/menu";
import { part } from "@/lib/kit/part";
import { focus, hover, row } from "@/lib/kit/styles";

export { MenubarMenu, MenubarPortal, MenubarSub } from "@radix-ui/react-menubar";

export const Menubar = part("menubar", Radix.Root, "flex items-center gap-1 rounded-md border bg-background p-1");
export const MenubarTrigger = part("menubar-trigger", Radix.Trigger, `${row} ${focus} ${hover} py-1 font-medium data-[state=open]:bg-accent`);
export const {
  Content: MenubarContent,
  Group: MenubarGroup,
  Label: MenubarLabel,
  Item: MenubarItem,
  CheckboxItem: MenubarCheckboxItem,
  RadioGroup: MenubarRadioGroup,
  RadioItem: MenubarRadioItem,
  Separator: MenubarSeparator,
  Shortcut: MenubarShortcut,
  SubTrigger: MenubarSubTrigger,
  SubContent: MenubarSubContent,
} = menuParts("menubar", Radix, { sideOffset: 8, align: "start" });
