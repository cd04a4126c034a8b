// Stands in for next/dynamic.

import { createElement, lazy, Suspense } from "react";

/** @param {() => Promise<any>} load */
export default function dynamic(load) {
  const Loaded = lazy(async () => {
    const module = await load();
    return { default: module.default ?? module };
  });
  return (/** @type {any} */ props) => createElement(Suspense, null, createElement(Loaded, props));
}
