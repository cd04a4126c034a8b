import * as Radix from "@radix-ui/react-dialog";
import { Button } from "@/components/ui/button";
import { closable } from "@/lib/kit/closable";
import { compose, part } from "@/lib/kit/part";
import { portalled } from "@/lib/kit/portalled";
import { actions, backdrop, heading, hint, modal, stack } from "@/lib/kit/styles";

export { Dialog, DialogPortal } from "@radix-ui/react-dialog";

export const DialogTrigger = part("dialog-trigger", Radix.Trigger);
export const DialogClose = part("dialog-close", Radix.Close);
export const DialogOverlay = part("dialog-overlay", Radix.Overlay, backdrop);
export const DialogContent = portalled(Radix.Portal, part("dialog-content", closable("dialog-close"), modal), DialogOverlay);
export const DialogHeader = part("dialog-header", "div", stack);
export const DialogTitle = part("dialog-title", Radix.Title, heading);
export const DialogDescription = part("dialog-description", Radix.Description, hint);

const Footer = part("dialog-footer", "div", actions);

export const DialogFooter = compose<"div", { showCloseButton?: boolean }>(({ showCloseButton, children, ...props }, ref) => (
  <Footer {...props} ref={ref}>
    {children}
    {showCloseButton && (
      <DialogClose asChild>
        <Button variant="outline">Close</Button>
      </DialogClose>
    )}
  </Footer>
));
