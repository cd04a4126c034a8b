import * as Radix from "@radix-ui/react-select";
import { Check, ChevronDown, ChevronUp } from "lucide-react";
import { compose, look, part } from "@/lib/kit/part";
import { box, center, control, floating, icons, option, rule } from "@/lib/kit/styles";

export { Select } from "@radix-ui/react-select";

export const SelectGroup = part("select-group", Radix.Group);
export const SelectValue = part("select-value", Radix.Value);
export const SelectLabel = part("select-label", Radix.Label, "px-2 py-1.5 text-xs text-muted-foreground");
export const SelectSeparator = part("select-separator", Radix.Separator, rule);
export const SelectScrollUpButton = part("select-scroll-up-button", Radix.ScrollUpButton, `${center} ${icons} py-1`, { children: <ChevronUp /> });
export const SelectScrollDownButton = part("select-scroll-down-button", Radix.ScrollDownButton, `${center} ${icons} py-1`, { children: <ChevronDown /> });

const trigger = look(
  `kit-select ${box} ${control} ${icons} flex items-center justify-between gap-2 px-3 text-left text-sm whitespace-nowrap aria-[invalid=true]:border-destructive data-[placeholder]:text-muted-foreground [&>span]:truncate`,
  { size: { default: "h-9", sm: "h-8" } },
);
const Trigger = part("select-trigger", Radix.Trigger, trigger);
const Item = part("select-item", Radix.Item, `${option} pr-8`);
const Content = part("select-content", Radix.Content, `${floating} max-h-[var(--radix-select-content-available-height)] min-w-[var(--radix-select-trigger-width,8rem)] overflow-hidden`, { position: "popper", sideOffset: 4 });

export const SelectTrigger = compose<typeof Trigger>(({ children, ...props }, ref) => (
  <Trigger {...props} ref={ref}>
    {children}
    <ChevronDown aria-hidden className="text-muted-foreground" />
  </Trigger>
));

export const SelectItem = compose<typeof Item>(({ children, ...props }, ref) => (
  <Item {...props} ref={ref}>
    <Radix.ItemText className="flex items-center gap-2">{children}</Radix.ItemText>
    <Radix.ItemIndicator className="absolute right-2">
      <Check />
    </Radix.ItemIndicator>
  </Item>
));

export const SelectContent = compose<typeof Content>(({ children, ...props }, ref) => (
  <Radix.Portal>
    <Content aria-label="Options" {...props} ref={ref}>
      <SelectScrollUpButton />
      <Radix.Viewport className="p-1">{children}</Radix.Viewport>
      <SelectScrollDownButton />
    </Content>
  </Radix.Portal>
));
