// Stands in for next/navigation. There are no other pages, so going to one is recorded as an action.

/** @param {string} href */
export const redirect = (href) => uiproof.action("navigate", { href });
const stay = () => {};
const router = { push: redirect, replace: redirect, back: stay, forward: stay, refresh: stay, prefetch: stay, pathname: "/", query: {} };
const search = new URLSearchParams();

export const useRouter = () => router;
export const usePathname = () => router.pathname;
export const useParams = () => router.query;
export const useSearchParams = () => search;
export function notFound() {
  throw new Error("The page called notFound()");
}
