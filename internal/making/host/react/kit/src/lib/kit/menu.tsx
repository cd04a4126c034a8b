import type * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Check, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { compose, look, type Props, part } from "@/lib/kit/part";
import { portalled } from "@/lib/kit/portalled";
import { center, floating, option, rule, shortcut } from "@/lib/kit/styles";

type Shared = "Portal" | "Content" | "Group" | "Label" | "Item" | "CheckboxItem" | "RadioGroup" | "RadioItem" | "ItemIndicator" | "Separator" | "SubTrigger" | "SubContent";

const panel = `${floating} max-h-[var(--radix-popper-available-height)] min-w-32 overflow-y-auto p-1`;
const inset = { false: "", true: "pl-8" };
const item = look(option, { variant: { default: "", destructive: "text-destructive data-[highlighted]:text-destructive" }, inset });

/** Styles the parts that Radix's dropdown menu, context menu and menubar have in common. */
export function menuParts(name: string, Menu: Pick<typeof Dropdown, Shared>, placement?: Props<typeof Dropdown.Content>) {
  const Checkbox = part(`${name}-checkbox-item`, Menu.CheckboxItem, `${option} pl-8`);
  const Radio = part(`${name}-radio-item`, Menu.RadioItem, `${option} pl-8`);
  const Branch = part(`${name}-sub-trigger`, Menu.SubTrigger, look(`${option} data-[state=open]:bg-accent`, { inset }));
  const mark = (sign: ReactNode) => <Menu.ItemIndicator className={`${center} absolute left-2 size-4`}>{sign}</Menu.ItemIndicator>;
  return {
    Content: portalled(Menu.Portal, part(`${name}-content`, Menu.Content, panel, placement)),
    SubContent: portalled(Menu.Portal, part(`${name}-sub-content`, Menu.SubContent, panel)),
    Group: part(`${name}-group`, Menu.Group),
    RadioGroup: part(`${name}-radio-group`, Menu.RadioGroup),
    Label: part(`${name}-label`, Menu.Label, look("px-2 py-1.5 text-sm font-medium", { inset })),
    Item: part(`${name}-item`, Menu.Item, item),
    Separator: part(`${name}-separator`, Menu.Separator, rule),
    Shortcut: part(`${name}-shortcut`, "span", shortcut),
    CheckboxItem: compose<typeof Checkbox>(({ children, ...props }, ref) => (
      <Checkbox {...props} ref={ref}>
        {mark(<Check aria-hidden />)}
        {children}
      </Checkbox>
    )),
    RadioItem: compose<typeof Radio>(({ children, ...props }, ref) => (
      <Radio {...props} ref={ref}>
        {mark(<span className="size-2 rounded-full bg-current" />)}
        {children}
      </Radio>
    )),
    SubTrigger: compose<typeof Branch>(({ children, ...props }, ref) => (
      <Branch {...props} ref={ref}>
        {children}
        <ChevronRight aria-hidden className="ml-auto" />
      </Branch>
    )),
  };
}
