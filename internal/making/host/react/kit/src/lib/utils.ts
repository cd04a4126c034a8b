import { type ClassValue, clsx } from "clsx";
import { twMerge } from "tailwind-merge";

/** Joins class names. Of two Tailwind classes that conflict, the later stays. */
export const cn = (...classes: ClassValue[]) => twMerge(clsx(classes));
