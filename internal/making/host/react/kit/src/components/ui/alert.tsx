import { look, part } from "@/lib/kit/part";

const alert = look("relative w-full rounded-lg border bg-card px-4 py-3 text-sm has-[>svg]:pl-11 [&>svg]:absolute [&>svg]:top-3.5 [&>svg]:left-4 [:where(&)>svg]:size-4", {
  variant: { default: "text-card-foreground", destructive: "border-destructive/40 text-destructive" },
});

export const Alert = part("alert", "div", alert, { role: "alert" });
export const AlertTitle = part("alert-title", "div", "mb-0.5 font-medium");
export const AlertDescription = part("alert-description", "div", "text-sm");
export const AlertAction = part("alert-action", "div", "absolute top-2 right-2");
