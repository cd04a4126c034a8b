import { type Ref, useCallback, useImperativeHandle, useRef } from "react";

/** Gives a component a ref of its own to the element that it also forwards. */
export function useElement<E>(forwarded: Ref<E>) {
  const own = useRef<E>(null);
  useImperativeHandle(forwarded, () => own.current as E);
  return own;
}

/** Returns a ref that forwards its element, and calls `mounted` whenever one appears. */
export function useMounted<E>(forwarded: Ref<E>, mounted: (element: E) => void) {
  return useCallback(
    (element: E | null) => {
      if (typeof forwarded === "function") forwarded(element);
      else if (forwarded) forwarded.current = element;
      if (element) mounted(element);
    },
    [forwarded, mounted],
  );
}
