// The bundler supplies these.
declare module "layers";
declare module "tailwind.js";
declare module "tailwindcss";
