import { Toast, ToastClose, ToastDescription, ToastProvider, ToastTitle, ToastViewport } from "@/components/ui/toast";
import { useToast } from "@/hooks/use-toast";

export const Toaster = () => (
  <ToastProvider>
    {useToast().toasts.map(({ id, title, description, action, ...props }) => (
      <Toast key={id} {...props}>
        <div className="space-y-1">
          {title && <ToastTitle>{title}</ToastTitle>}
          {description && <ToastDescription>{description}</ToastDescription>}
        </div>
        {action}
        <ToastClose />
      </Toast>
    ))}
    <ToastViewport />
  </ToastProvider>
);
