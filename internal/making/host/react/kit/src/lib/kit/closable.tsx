import { Close, Content } from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { compose } from "@/lib/kit/part";
import { dismiss } from "@/lib/kit/styles";

/** Makes a dialog's content with a cross in its corner, whose data-slot is `slot`. */
export const closable = (slot: string) =>
  compose<typeof Content, { showCloseButton?: boolean }>(({ showCloseButton = true, children, ...props }, ref) => (
    <Content {...props} ref={ref}>
      {children}
      {showCloseButton && (
        <Close data-slot={slot} aria-label="Close" className={dismiss}>
          <X aria-hidden className="size-4" />
        </Close>
      )}
    </Content>
  ));
