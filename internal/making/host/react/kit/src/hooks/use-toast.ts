import { type ReactNode, useSyncExternalStore } from "react";
import type { ToastActionElement, ToastProps } from "@/components/ui/toast";

type Message = Omit<ToastProps, "title"> & { title?: ReactNode; description?: ReactNode; action?: ToastActionElement };

// A new toast replaces the one on screen.
let toasts: (Message & { id: string })[] = [];
let count = 0;
const listeners = new Set<() => void>();

function publish(next: typeof toasts) {
  toasts = next;
  for (const notify of listeners) notify();
}

function subscribe(notify: () => void) {
  listeners.add(notify);
  return () => void listeners.delete(notify);
}

/** Removes the toast with this id, or any. */
const dismiss = (id?: string) => publish(toasts.filter((shown) => id !== undefined && shown.id !== id));

export function toast(message: Message) {
  const id = String(++count);
  const onOpenChange = (open: boolean) => {
    message.onOpenChange?.(open);
    if (!open) dismiss(id);
  };
  publish([{ ...message, id, open: true, onOpenChange }]);
  return {
    id,
    dismiss: () => dismiss(id),
    update: (change: Message) => publish(toasts.map((shown) => (shown.id === id ? { ...shown, ...change, id } : shown))),
  };
}

export const useToast = () => ({ toasts: useSyncExternalStore(subscribe, () => toasts), toast, dismiss });
