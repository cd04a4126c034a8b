import { ChevronLeft, ChevronRight, Ellipsis } from "lucide-react";
import { type ButtonProps, buttonVariants } from "@/components/ui/button";
import { compose, part } from "@/lib/kit/part";
import { center, icons } from "@/lib/kit/styles";

const Anchor = part("pagination-link", "a", buttonVariants, { size: "icon" });

export const Pagination = part("pagination", "nav", `${center} w-full`, { "aria-label": "pagination" });
export const PaginationContent = part("pagination-content", "ul", `${center} flex-wrap gap-1`);
export const PaginationItem = part("pagination-item", "li");
export const PaginationEllipsis = part("pagination-ellipsis", "span", `${center} ${icons} size-9`, { role: "img", "aria-label": "More pages", children: <Ellipsis /> });

// An anchor without an address is no link, so one that only handles clicks is made a button.
export const PaginationLink = compose<"a", { isActive?: boolean; size?: ButtonProps["size"] }>(({ isActive, ...props }, ref) => (
  <Anchor
    variant={isActive ? "outline" : "ghost"}
    aria-current={isActive ? "page" : undefined}
    data-active={isActive}
    {...(props.href === undefined && { role: "button", tabIndex: 0, onKeyDown: (event) => event.key === "Enter" && event.currentTarget.click() })}
    {...props}
    ref={ref}
  />
));

export const PaginationPrevious = part("pagination-link", PaginationLink, "gap-1 px-2.5", {
  size: "default",
  "aria-label": "Go to previous page",
  children: [<ChevronLeft key="icon" aria-hidden />, "Previous"],
});
export const PaginationNext = part("pagination-link", PaginationLink, "gap-1 px-2.5", {
  size: "default",
  "aria-label": "Go to next page",
  children: ["Next", <ChevronRight key="icon" aria-hidden />],
});
