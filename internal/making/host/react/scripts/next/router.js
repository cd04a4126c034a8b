// Stands in for next/router.

export { useRouter } from "next/navigation";
