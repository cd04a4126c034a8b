// Makes the output's elements, for which the compiler passes the line that each was written on.

/**
 * @param {any} React
 * @param {any} runtime react/jsx-runtime
 * @param {{ofKit: Set<unknown>, animated: Set<unknown>, attribute: string, at(line: number, message: string): Error, suspect(child: object, line: number): void}} helpers
 */
export function jsxRuntime(React, runtime, { ofKit, animated, attribute, at, suspect }) {
  /**
   * React refuses an object as a child only when it renders it, and by then the line is lost.
   * @param {any} child
   * @param {number} line
   */
  function inspect(child, line) {
    if (Array.isArray(child)) for (const item of child) inspect(item, line);
    else if (typeof child === "object" && child !== null && !child.$$typeof) suspect(child, line);
  }

  /**
   * @param {any} type
   * @param {any} props
   * @param {unknown} key
   * @param {boolean} _isStatic
   * @param {{lineNumber: number}} source
   */
  function jsxDEV(type, props, key, _isStatic, { lineNumber }) {
    inspect(props.children, lineNumber);
    if (typeof type === "string" || ofKit.has(type)) {
      props[attribute] = lineNumber;
    } else if (typeof type !== "function" && typeof type !== "symbol" && (!type?.$$typeof || React.isValidElement(type))) {
      const what = React.isValidElement(type) ? "an element" : type && typeof type === "object" ? "an object" : String(type);
      return runtime.jsx(() => {
        throw at(lineNumber, `This element's type is ${what}, and not a component`);
      }, props, key);
    }
    if (animated.has(type) && !props.onAnimationEnd) props.isAnimationActive = false;
    return runtime.jsx(type, props, key);
  }

  return { jsxDEV, Fragment: React.Fragment, createElement: React.createElement };
}
