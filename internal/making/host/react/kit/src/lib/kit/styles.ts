// Classes that several components share. Each looks the same under Tailwind 3.4 and 4.

export const focus = "outline-none focus-visible:ring-2 focus-visible:ring-ring";
export const control = `${focus} disabled:cursor-not-allowed disabled:opacity-50`;
/** Sizes icons with so little specificity that a class on the icon wins. */
export const icons = "[:where(&)_svg]:size-4 [:where(&)_svg]:shrink-0";
export const center = "flex items-center justify-center";
export const hint = "text-sm text-muted-foreground";
export const box = "rounded-md border border-input bg-transparent";
export const entry = `${box} ${control} w-full px-3 text-sm placeholder:text-muted-foreground aria-[invalid=true]:border-destructive`;
export const floating = "z-50 rounded-md border bg-popover text-popover-foreground shadow-md outline-none";
export const fills = {
  default: "bg-primary text-primary-foreground",
  secondary: "bg-secondary text-secondary-foreground",
  destructive: "bg-destructive text-destructive-foreground",
};
export const hover = "hover:bg-accent hover:text-accent-foreground";
