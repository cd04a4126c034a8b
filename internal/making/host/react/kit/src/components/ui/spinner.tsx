import { LoaderCircle } from "lucide-react";
import { part } from "@/lib/kit/part";

export const Spinner = part("spinner", LoaderCircle, "h-4 w-4 animate-spin", { role: "status", "aria-label": "Loading" });
