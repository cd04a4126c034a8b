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
export const row = `${icons} relative flex cursor-default items-center gap-2 rounded-sm px-2 py-1.5 text-sm outline-none select-none`;
export const option = `${row} data-[highlighted]:bg-accent data-[highlighted]:text-accent-foreground data-[disabled]:pointer-events-none data-[disabled]:opacity-50`;
export const rule = "-mx-1 my-1 h-px bg-border";
export const shortcut = "ml-auto pl-4 text-xs tracking-wider text-muted-foreground";
export const backdrop = "fixed inset-0 z-50 bg-black/50";
export const modal = "fixed top-1/2 left-1/2 z-50 grid max-h-[calc(100dvh-2rem)] w-[calc(100%-2rem)] max-w-lg -translate-x-1/2 -translate-y-1/2 gap-4 overflow-y-auto rounded-lg border bg-background p-6 shadow-xl outline-none";
export const heading = "text-lg leading-tight font-semibold";
export const stack = "flex flex-col gap-1.5";
export const actions = "flex flex-wrap justify-end gap-2";
export const dismiss = `${focus} ${center} absolute top-3 right-3 h-6 w-6 rounded-sm opacity-70 hover:opacity-100`;
