import { Label } from "@/components/ui/label";
import { compose, look, part } from "@/lib/kit/part";
import { hint, stack } from "@/lib/kit/styles";

const field = look("flex w-full gap-2 data-[invalid=true]:text-destructive", {
  orientation: {
    vertical: "flex-col",
    horizontal: "items-center gap-3 has-[>[data-slot=field-content]]:items-start [&>[data-slot=field-label]]:grow",
    responsive: "flex-col md:flex-row md:items-center md:justify-between",
  },
});

export const Field = part("field", "div", field, { role: "group" });
export const FieldSet = part("field-set", "fieldset", "flex min-w-0 flex-col gap-5");
export const FieldLegend = part("field-legend", "legend", look("mb-3 font-medium", { variant: { legend: "text-base", label: "text-sm" } }));
export const FieldGroup = part("field-group", "div", "flex w-full flex-col gap-6");
export const FieldContent = part("field-content", "div", `${stack} flex-1`);
export const FieldLabel = part(
  "field-label",
  Label,
  "flex items-center gap-2 leading-tight has-[>[data-slot=field]]:rounded-md has-[>[data-slot=field]]:border has-[>[data-slot=field]]:p-4 has-[[data-state=checked]]:border-primary",
);
export const FieldTitle = part("field-label", "div", "flex items-center gap-2 text-sm leading-tight font-medium");
export const FieldDescription = part("field-description", "p", `${hint} font-normal [&_a]:underline`);
export const FieldSeparator = part("field-separator", "div", `${hint} flex items-center gap-2 before:grow before:border-t after:grow after:border-t empty:gap-0`);

const Fault = part("field-error", "div", "text-sm text-destructive", { role: "alert" });

export const FieldError = compose<"div", { errors?: ({ message?: string } | undefined)[] }>(({ errors = [], children, ...props }, ref) => {
  const messages = [...new Set(errors.flatMap((error) => error?.message || []))];
  if (!children && messages.length === 0) return null;
  return (
    <Fault {...props} ref={ref}>
      {children || messages.map((message) => <p key={message}>{message}</p>)}
    </Fault>
  );
});
