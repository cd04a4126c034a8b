import * as Radix from "@radix-ui/react-select";
import { Check, ChevronDown, ChevronUp } from "lucide-react";
import { useMounted } from "@/lib/kit/dom";
import { compose, look, part } from "@/lib/kit/part";
import { box, center, control, floating, icons, option, rule } from "@/lib/kit/styles";

export { Select } from "@radix-ui/react-select";

export const SelectGroup = part("select-group", Radix.Group);
export const SelectValue = part("select-value", Radix.Value);
export const SelectLabel = part("select-label", Radix.Label, "px-2 py-1.5 text-xs text-muted-foreground");
export const SelectSeparator = part("select-separator", Radix.Separator, rule);
export const SelectScrollUpButton = part("select-scroll-up-button", Radix.ScrollUpButton, `${center} ${icons} py-1`, { children: <ChevronUp /> });
export const SelectScrollDownButton = part("select-scroll-down-button", Radix.ScrollDownButton, `${center} ${icons} py-1`, { children: <ChevronDown /> });

// Radix takes no classes for an item's text, which it also copies into the trigger.
const beside = "[&>span:has(>svg)]:flex [&>span]:items-center [&>span]:gap-2";
const trigger = look(
  `kit-select ${box} ${control} ${icons} flex items-center justify-between gap-2 px-3 text-left text-sm whitespace-nowrap aria-[invalid=true]:border-destructive data-[placeholder]:text-muted-foreground [&>span]:truncate ${beside}`,
  { size: { default: "h-9", sm: "h-8" } },
);
const Trigger = part("select-trigger", Radix.Trigger, trigger);
const Item = part("select-item", Radix.Item, `${option} ${beside} pr-8`);
const Content = part("select-content", Radix.Content, `${floating} max-h-[var(--radix-select-content-available-height)] min-w-[var(--radix-select-trigger-width,8rem)] overflow-hidden`, { position: "popper", sideOffset: 4 });

export const SelectTrigger = compose<typeof Trigger>(({ children, ...props }, ref) => (
  <Trigger {...props} ref={ref}>
    {children}
    <ChevronDown aria-hidden className="text-muted-foreground" />
  </Trigger>
));

export const SelectItem = compose<typeof Item>(({ children, ...props }, ref) => (
  <Item {...props} ref={ref}>
    <Radix.ItemText>{children}</Radix.ItemText>
    <Radix.ItemIndicator className="absolute right-2">
      <Check />
    </Radix.ItemIndicator>
  </Item>
));

/** An open list is about to put aria-hidden on the rest of the page, still focusable, which axe reports. */
function keepPageExposed() {
  const hidden = new Set(document.querySelectorAll("[aria-hidden=true]"));
  const observer = new MutationObserver((changes) => {
    for (const { target } of changes) {
      if (target instanceof Element && target.hasAttribute("data-aria-hidden") && !hidden.has(target)) target.removeAttribute("aria-hidden");
    }
  });
  observer.observe(document.body, { subtree: true, attributeFilter: ["data-aria-hidden"] });
  requestAnimationFrame(() => setTimeout(() => observer.disconnect()));
}

export const SelectContent = compose<typeof Content>(({ children, ...props }, ref) => (
  <Radix.Portal>
    <Content aria-label="Options" {...props} ref={useMounted(ref, keepPageExposed)}>
      <SelectScrollUpButton />
      <Radix.Viewport className="p-1">{children}</Radix.Viewport>
      <SelectScrollDownButton />
    </Content>
  </Radix.Portal>
));
