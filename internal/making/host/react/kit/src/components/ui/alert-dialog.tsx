import * as Radix from "@radix-ui/react-alert-dialog";
import { buttonVariants } from "@/components/ui/button";
import { look, part } from "@/lib/kit/part";
import { portalled } from "@/lib/kit/portalled";
import { actions, backdrop, center, heading, hint, modal, stack } from "@/lib/kit/styles";

export { AlertDialog, AlertDialogPortal } from "@radix-ui/react-alert-dialog";

export const AlertDialogTrigger = part("alert-dialog-trigger", Radix.Trigger);
export const AlertDialogOverlay = part("alert-dialog-overlay", Radix.Overlay, backdrop);
export const AlertDialogContent = portalled(Radix.Portal, part("alert-dialog-content", Radix.Content, look(modal, { size: { default: "", sm: "max-w-xs" } })), AlertDialogOverlay);
export const AlertDialogHeader = part("alert-dialog-header", "div", stack);
export const AlertDialogMedia = part("alert-dialog-media", "div", `${center} mb-2 size-12 rounded-md bg-muted`);
export const AlertDialogFooter = part("alert-dialog-footer", "div", actions);
export const AlertDialogTitle = part("alert-dialog-title", Radix.Title, heading);
export const AlertDialogDescription = part("alert-dialog-description", Radix.Description, hint);
export const AlertDialogAction = part("alert-dialog-action", Radix.Action, buttonVariants);
export const AlertDialogCancel = part("alert-dialog-cancel", Radix.Cancel, buttonVariants, { variant: "outline" });
