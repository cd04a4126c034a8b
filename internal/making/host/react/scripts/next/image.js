// Stands in for next/image.

import { createElement, forwardRef } from "react";

const filling = { position: "absolute", inset: 0, width: "100%", height: "100%" };

export default forwardRef((/** @type {any} */ { src, fill, layout, objectFit, priority, quality, placeholder, blurDataURL, loader, unoptimized, ...props }, ref) =>
  createElement("img", { ...props, ref, src: src?.src ?? src, style: { ...(fill || layout === "fill" ? filling : {}), objectFit, ...props.style } }),
);
