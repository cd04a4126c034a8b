import * as Radix from "@radix-ui/react-scroll-area";
import { compose, part } from "@/lib/kit/part";
import { focus } from "@/lib/kit/styles";

const Root = part("scroll-area", Radix.Root, "relative overflow-hidden");

export const ScrollBar = part("scroll-area-scrollbar", Radix.Scrollbar, "flex touch-none p-0.5 select-none data-[orientation=horizontal]:h-2.5 data-[orientation=horizontal]:flex-col data-[orientation=vertical]:w-2.5", {
  children: <Radix.Thumb data-slot="scroll-area-thumb" className="flex-1 rounded-full bg-border" />,
});

export const ScrollArea = compose<typeof Root>(({ children, ...props }, ref) => (
  <Root {...props} ref={ref}>
    <Radix.Viewport data-slot="scroll-area-viewport" tabIndex={0} className={`${focus} size-full max-h-[inherit] rounded-[inherit] focus-visible:ring-inset`}>
      {children}
    </Radix.Viewport>
    <ScrollBar />
    <Radix.Corner />
  </Root>
));
