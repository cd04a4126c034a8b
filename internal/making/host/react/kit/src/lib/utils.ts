import { type ClassValue, clsx } from "clsx";
import { extendTailwindMerge, validators } from "tailwind-merge";

// tailwind-merge knows Tailwind 4, and would mistake these classes of Tailwind 3 for colours or widths.
const opacities = ["bg", "text", "border", "ring", "divide", "placeholder"].map((name) => [`${name}-opacity`, [{ [`${name}-opacity`]: [validators.isAny] }]]);
const twMerge = extendTailwindMerge<string>({
  extend: { classGroups: { ...Object.fromEntries(opacities), "bg-image": [{ "bg-gradient-to": [validators.isAny] }], "outline-solid": ["outline"] } },
});

/** Joins class names. Of two Tailwind classes that conflict, the later stays. */
export const cn = (...classes: ClassValue[]) => twMerge(clsx(classes));
