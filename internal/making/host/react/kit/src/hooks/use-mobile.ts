import { useSyncExternalStore } from "react";

const narrow = matchMedia("not (min-width: 768px)");

function subscribe(notify: () => void) {
  narrow.addEventListener("change", notify);
  return () => narrow.removeEventListener("change", notify);
}

/** Whether the viewport is narrower than Tailwind's md. */
export const useIsMobile = () => useSyncExternalStore(subscribe, () => narrow.matches);
export { useIsMobile as useMobile };
