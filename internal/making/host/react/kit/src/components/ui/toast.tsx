import * as Radix from "@radix-ui/react-toast";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { look, type Props, part } from "@/lib/kit/part";
import { control, dismiss, fills, floating } from "@/lib/kit/styles";

export { ToastProvider } from "@radix-ui/react-toast";

export const ToastViewport = part("toast-viewport", Radix.Viewport, "pointer-events-none fixed right-0 bottom-0 z-[100] grid w-full max-w-md gap-2 p-4 outline-none");
export const Toast = part(
  "toast",
  Radix.Root,
  look(`${floating} pointer-events-auto relative flex items-center justify-between gap-4 p-4 pr-10 text-sm`, { variant: { default: "", destructive: `${fills.destructive} border-destructive` } }),
);
export const ToastTitle = part("toast-title", Radix.Title, "font-semibold");
export const ToastDescription = part("toast-description", Radix.Description);
export const ToastAction = part("toast-action", Radix.Action, `${control} h-8 shrink-0 rounded-md border px-3 font-medium`);
export const ToastClose = part("toast-close", Radix.Close, dismiss, { "aria-label": "Close", children: <X aria-hidden className="size-4" /> });

export type ToastProps = Props<typeof Toast>;
export type ToastActionElement = ReactElement;
