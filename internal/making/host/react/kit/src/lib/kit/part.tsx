import { Slot } from "@radix-ui/react-slot";
import { cva } from "class-variance-authority";
import { type ComponentPropsWithoutRef, type ComponentRef, type ElementType, forwardRef, type ReactNode, type Ref } from "react";
import { cn } from "@/lib/utils";

type Choices = Record<string, Record<string, string>>;
type Chosen<V> = { [K in keyof V]?: ("true" extends keyof V[K] ? boolean : keyof V[K]) | null };
type Extended<P, X> = P extends unknown ? Omit<P, keyof X> & X : never;
type Attributes = Record<string, unknown>;
export type Props<T extends ElementType> = ComponentPropsWithoutRef<T>;

/** A function from chosen variants to classes, which also tells `part` which props are variants. */
export type Look<V> = ((chosen?: Chosen<V> & { className?: string; class?: string }) => string) & { defaults: Chosen<V> };

/** Makes a Look. The first choice of each variant is its default; a flag is off. */
export function look<V extends Choices>(base: string, variants: V): Look<V> {
  const defaults = Object.fromEntries(Object.entries(variants).map(([name, choices]) => [name, "false" in choices ? undefined : Object.keys(choices)[0]]));
  const classes = cva<Choices>(base, { variants, defaultVariants: defaults });
  return Object.assign((chosen?: object) => cn(classes(chosen as Record<string, string>)), { defaults }) as Look<V>;
}

/**
 * Makes a component that renders `base` with a data-slot, classes and preset props, all of which the caller
 * can override. Variants become data attributes, and a plain element gains `asChild`.
 */
export function part<T extends ElementType, V = unknown>(slot: string, base: T, style: string | Look<V> = "", preset?: Partial<Props<T>> & Attributes) {
  return compose<T, Chosen<V> & { asChild?: boolean }>((given, ref) => {
    const { className, ...props }: Attributes = { "data-slot": slot, ...preset, ...given };
    const chosen: Attributes = {};
    for (const [name, fallback] of Object.entries(typeof style === "string" ? {} : style.defaults)) {
      chosen[name] = props[name] ?? fallback;
      props[`data-${name.toLowerCase()}`] = chosen[name];
      delete props[name];
    }
    let Base: ElementType = base;
    if (typeof base === "string") {
      if (props.asChild) Base = Slot;
      delete props.asChild;
    }
    const classes = cn(typeof style === "string" ? style : style(chosen as Chosen<V>), className as string);
    return <Base {...props} ref={ref} className={classes || undefined} />;
  });
}

/** Makes a component with the props and the ref of T, and the extra props X. */
export function compose<T extends ElementType, X = unknown>(render: (props: Extended<Props<T>, X>, ref: Ref<ComponentRef<T>>) => ReactNode) {
  return forwardRef<ComponentRef<T>, Extended<Props<T>, X>>(render as never);
}
