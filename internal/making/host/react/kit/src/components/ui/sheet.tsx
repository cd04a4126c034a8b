import * as Radix from "@radix-ui/react-dialog";
import { closable } from "@/lib/kit/closable";
import { look, part } from "@/lib/kit/part";
import { portalled } from "@/lib/kit/portalled";
import { backdrop, heading, hint, stack } from "@/lib/kit/styles";

export { Dialog as Sheet, DialogPortal as SheetPortal } from "@radix-ui/react-dialog";

const tall = "inset-y-0 w-3/4 sm:max-w-sm";
const wide = "inset-x-0 max-h-dvh";
const panel = look("kit-sheet fixed z-50 overflow-y-auto bg-background shadow-xl outline-none", {
  side: { right: `${tall} right-0 border-l`, left: `${tall} left-0 border-r`, top: `${wide} top-0 border-b`, bottom: `${wide} bottom-0 border-t` },
});

export const SheetTrigger = part("sheet-trigger", Radix.Trigger);
export const SheetClose = part("sheet-close", Radix.Close);
export const SheetOverlay = part("sheet-overlay", Radix.Overlay, backdrop);
export const SheetContent = portalled(Radix.Portal, part("sheet-content", closable("sheet-close"), panel), SheetOverlay);
export const SheetHeader = part("sheet-header", "div", `kit-sheet-section ${stack}`);
export const SheetFooter = part("sheet-footer", "div", `kit-sheet-section ${stack} mt-auto pt-4`);
export const SheetTitle = part("sheet-title", Radix.Title, heading);
export const SheetDescription = part("sheet-description", Radix.Description, hint);
