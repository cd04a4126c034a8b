import { type Ref, useImperativeHandle, useRef } from "react";

/** Gives a component a ref of its own to the element that it also forwards. */
export function useElement<E>(forwarded: Ref<E>) {
  const own = useRef<E>(null);
  useImperativeHandle(forwarded, () => own.current as E);
  return own;
}
