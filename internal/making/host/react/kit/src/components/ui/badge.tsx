import { look, type Props, part } from "@/lib/kit/part";
import { fills, focus, hover } from "@/lib/kit/styles";

export const badgeVariants = look(
  `${focus} inline-flex w-fit shrink-0 items-center gap-1 rounded-full border border-transparent px-2 py-0.5 text-xs font-medium whitespace-nowrap [:where(&)_svg]:size-3`,
  { variant: { ...fills, outline: "border-border text-foreground", ghost: hover, link: "text-primary hover:underline" } },
);

export const Badge = part("badge", "span", badgeVariants);
export type BadgeProps = Props<typeof Badge>;
