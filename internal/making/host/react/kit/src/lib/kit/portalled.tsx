import { createElement, type ElementType } from "react";
import { compose } from "@/lib/kit/part";

/** Makes a component that renders Content in a portal, above an overlay if there is one. */
export function portalled<T extends ElementType>(Portal: ElementType, Content: T, Overlay?: ElementType) {
  return compose<T>((props, ref) => (
    <>
      {Overlay && (
        <Portal>
          <Overlay />
        </Portal>
      )}
      <Portal>{createElement(Content, { ...props, ref })}</Portal>
    </>
  ));
}
