import type { CSSProperties } from "react";
import { Toaster as Sonner, type ToasterProps } from "sonner";

export { toast } from "sonner";

const toastOptions = { classNames: { description: "!text-inherit" } };

// Sonner's own light and dark colours are close to the theme's, and need no variables in either notation.
export const Toaster = ({ style, ...props }: ToasterProps) => (
  <Sonner
    theme={document.documentElement.classList.contains("dark") ? "dark" : "light"}
    toastOptions={toastOptions}
    {...props}
    style={{ "--border-radius": "var(--radius)", ...style } as CSSProperties}
  />
);
