import { ChevronRight, Ellipsis } from "lucide-react";
import { part } from "@/lib/kit/part";
import { center, hint, icons } from "@/lib/kit/styles";

export const Breadcrumb = part("breadcrumb", "nav", "", { "aria-label": "breadcrumb" });
export const BreadcrumbList = part("breadcrumb-list", "ol", `${hint} flex flex-wrap items-center gap-2`);
export const BreadcrumbItem = part("breadcrumb-item", "li", "flex items-center gap-1");
export const BreadcrumbLink = part("breadcrumb-link", "a", "hover:text-foreground");
export const BreadcrumbPage = part("breadcrumb-page", "span", "text-foreground", { "aria-current": "page" });
export const BreadcrumbSeparator = part("breadcrumb-separator", "li", icons, { "aria-hidden": true, children: <ChevronRight /> });
export const BreadcrumbEllipsis = part("breadcrumb-ellipsis", "span", `${center} ${icons} size-8`, { role: "img", "aria-label": "More", children: <Ellipsis /> });
