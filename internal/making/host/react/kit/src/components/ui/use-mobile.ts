export * from "@/hooks/use-mobile";
