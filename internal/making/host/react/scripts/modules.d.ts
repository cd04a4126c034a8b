// The page's linker supplies these.
declare module "next/navigation";
declare var module: { exports: unknown };
