import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { Textarea } from "@/components/ui/textarea";
import { look, part } from "@/lib/kit/part";
import { box, hint, icons } from "@/lib/kit/styles";

const text = `${hint} ${icons} flex items-center gap-2`;
const bare = "flex-1 border-0 focus-visible:ring-0";
const addon = look(text, {
  align: { "inline-start": "order-first pl-3", "inline-end": "order-last pr-2", "block-start": "order-first w-full px-3 pt-2", "block-end": "order-last w-full px-3 pb-2" },
});

export const InputGroup = part(
  "input-group",
  "div",
  `${box} relative flex w-full items-center ring-ring has-[>[data-align^=block]]:flex-wrap has-[>:focus-visible]:ring-2 has-[[aria-invalid=true]]:border-destructive`,
  { role: "group" },
);
export const InputGroupAddon = part("input-group-addon", "div", addon);
export const InputGroupText = part("input-group-text", "span", text);
export const InputGroupButton = part("input-group-button", Button, "", { type: "button", variant: "ghost", size: "xs" });
export const InputGroupInput = part("input-group-control", Input, `${bare} px-2`);
export const InputGroupTextarea = part("input-group-control", Textarea, `${bare} resize-none`);
