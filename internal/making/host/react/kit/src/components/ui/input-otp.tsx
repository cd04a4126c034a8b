import { OTPInput, OTPInputContext } from "input-otp";
import { Minus } from "lucide-react";
import { type ComponentProps, forwardRef, useContext } from "react";
import { compose, part } from "@/lib/kit/part";
import { center } from "@/lib/kit/styles";
import { cn } from "@/lib/utils";

export const InputOTP = forwardRef<HTMLInputElement, ComponentProps<typeof OTPInput>>(({ containerClassName, ...props }, ref) => (
  <OTPInput data-slot="input-otp" aria-label={props.id ? undefined : "One-time code"} {...props} ref={ref} containerClassName={cn("flex items-center gap-2 has-[:disabled]:opacity-50", containerClassName)} />
));
export const InputOTPGroup = part("input-otp-group", "div", "flex");
export const InputOTPSeparator = part("input-otp-separator", "div", "", { "aria-hidden": true, children: <Minus className="size-4" /> });

const Cell = part("input-otp-slot", "div", `${center} -ml-px h-9 w-9 border border-input text-sm ring-ring first:ml-0 first:rounded-l-md last:rounded-r-md data-[active=true]:z-10 data-[active=true]:ring-2`);

export const InputOTPSlot = compose<"div", { index: number }>(({ index, ...props }, ref) => {
  const slot = useContext(OTPInputContext).slots?.[index];
  return (
    <Cell data-active={slot?.isActive} {...props} ref={ref}>
      {slot?.hasFakeCaret ? <span className="h-4 w-px bg-foreground" /> : slot?.char}
    </Cell>
  );
});
