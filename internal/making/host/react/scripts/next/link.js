// Stands in for next/link.

import { createElement, forwardRef } from "react";

export default forwardRef((/** @type {any} */ { href, as, replace, scroll, shallow, prefetch, passHref, legacyBehavior, locale, ...props }, ref) =>
  legacyBehavior ? props.children : createElement("a", { ...props, ref, href: href?.pathname ?? href }),
);
