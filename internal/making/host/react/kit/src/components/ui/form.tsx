import { Slot } from "@radix-ui/react-slot";
import { createContext, useContext, useId } from "react";
import { Controller, type ControllerProps, type FieldError, type FieldPath, type FieldValues } from "react-hook-form";
import { Label } from "@/components/ui/label";
import { compose, part } from "@/lib/kit/part";
import { hint } from "@/lib/kit/styles";

export { FormProvider as Form } from "react-hook-form";

const FieldState = createContext<{ name?: string; error?: FieldError; invalid?: boolean; isDirty?: boolean; isTouched?: boolean }>({});
const ItemId = createContext("");

export function FormField<V extends FieldValues = FieldValues, N extends FieldPath<V> = FieldPath<V>>({ render, ...props }: ControllerProps<V, N>) {
  return (
    <Controller
      {...props}
      render={(state) => {
        const { error, invalid, isDirty, isTouched } = state.fieldState;
        return <FieldState.Provider value={{ name: props.name, error, invalid, isDirty, isTouched }}>{render(state)}</FieldState.Provider>;
      }}
    />
  );
}

export function useFormField() {
  const id = useContext(ItemId);
  return { ...useContext(FieldState), id, formItemId: `${id}control`, formDescriptionId: `${id}description`, formMessageId: `${id}message` };
}

const Item = part("form-item", "div", "grid content-start gap-2");
const Caption = part("form-label", Label, "data-[error=true]:text-destructive");
const Description = part("form-description", "p", hint);
const Message = part("form-message", "p", "text-sm text-destructive");

export const FormItem = compose<"div">((props, ref) => (
  <ItemId.Provider value={useId()}>
    <Item {...props} ref={ref} />
  </ItemId.Provider>
));

export const FormLabel = compose<typeof Label>((props, ref) => {
  const { error, formItemId } = useFormField();
  return <Caption htmlFor={formItemId} data-error={!!error} {...props} ref={ref} />;
});

export const FormControl = compose<typeof Slot>((props, ref) => {
  const { error, formItemId, formDescriptionId, formMessageId } = useFormField();
  return <Slot data-slot="form-control" id={formItemId} aria-invalid={!!error} aria-describedby={error ? `${formMessageId} ${formDescriptionId}` : formDescriptionId} {...props} ref={ref} />;
});

export const FormDescription = compose<"p">((props, ref) => <Description id={useFormField().formDescriptionId} {...props} ref={ref} />);

export const FormMessage = compose<"p">(({ children, ...props }, ref) => {
  const { error, formMessageId } = useFormField();
  const text = error?.message || children;
  if (!text) return null;
  return (
    <Message id={formMessageId} {...props} ref={ref}>
      {text}
    </Message>
  );
});
