import { look, type Props, part } from "@/lib/kit/part";
import { fills, focus, hover, icons } from "@/lib/kit/styles";

export const buttonVariants = look(
  `${focus} ${icons} inline-flex shrink-0 items-center justify-center gap-2 rounded-md text-sm font-medium whitespace-nowrap ring-offset-background transition-colors focus-visible:ring-offset-2 disabled:pointer-events-none disabled:opacity-50`,
  {
    variant: {
      default: `${fills.default} hover:bg-primary/90`,
      secondary: `${fills.secondary} hover:bg-secondary/70`,
      destructive: `${fills.destructive} hover:bg-destructive/90`,
      outline: `${hover} border border-input bg-background`,
      ghost: hover,
      link: "text-primary underline-offset-2 hover:underline",
    },
    size: {
      default: "h-9 px-4 py-2",
      xs: "h-6 gap-1 px-2 text-xs",
      sm: "h-8 gap-1.5 px-3",
      lg: "h-10 px-6",
      icon: "h-9 w-9",
      "icon-xs": "h-6 w-6",
      "icon-sm": "h-8 w-8",
      "icon-lg": "h-10 w-10",
    },
  },
);

export const Button = part("button", "button", buttonVariants);
export type ButtonProps = Props<typeof Button>;
