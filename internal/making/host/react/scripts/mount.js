// Puts a component on the page, with the data as its props.

/** The data as `data`, and its fields beside it. React would take some names for its own. */
function dataProps() {
  const { data } = uiproof;
  if (data === null) return {};
  if (typeof data !== "object" || Array.isArray(data)) return { data };
  const { key, ref, children, ...fields } = data;
  return { ...fields, data };
}

/**
 * @param {any} React
 * @param {any} client react-dom/client
 * @param {{router: any, crashed(error: unknown, components?: string): void, caught(error: unknown): void, restyle(): void}} hooks
 */
export function mounter(React, client, { router, crashed, caught, restyle }) {
  const { createElement, cloneElement, isValidElement } = React;
  let used = false;

  class Boundary extends React.Component {
    state = { failed: false };
    /** @param {unknown} error */
    static getDerivedStateFromError(error) {
      caught(error);
      return { failed: true };
    }
    /**
     * @param {unknown} error
     * @param {{componentStack?: string}} info
     */
    componentDidCatch(error, info) {
      crashed(error, info.componentStack);
    }
    render() {
      return this.state.failed ? null : this.props.children;
    }
  }

  /** Comes first, so that the effects which measure the page find it styled. */
  function Styles() {
    React.useLayoutEffect(restyle);
    return null;
  }

  /**
   * Gives the data to the components that an entry renders itself, inside any providers.
   * @param {any} node
   * @returns {any}
   */
  function fed(node) {
    if (!isValidElement(node)) return node;
    const { children } = node.props;
    if (children === undefined) return typeof node.type === "function" ? cloneElement(node, { ...dataProps(), ...node.props }) : node;
    return cloneElement(node, undefined, ...(Array.isArray(children) ? children : [children]).map(fed));
  }

  /**
   * @param {Element | null} container
   * @param {object} [options]
   */
  function guardedRoot(container, options) {
    used = true;
    const root = client.createRoot(container ?? document.getElementById("root"), options);
    return {
      /** @param {any} node */
      render: (node) => root.render(createElement(Boundary, null, createElement(Styles), router ? createElement(router, null, node) : node)),
      unmount: () => root.unmount(),
    };
  }

  /** @type {typeof guardedRoot} */
  const createRoot = (container, options) => {
    const root = guardedRoot(container, options);
    return { ...root, render: (node) => root.render(fed(node)) };
  };

  return {
    used: () => used,
    createRoot,
    /**
     * @param {any} node
     * @param {Element | null} container
     */
    render: (node, container) => createRoot(container).render(node),
    /** @param {any} component */
    async show(component) {
      if (typeof component !== "function" && !component?.$$typeof) {
        uiproof.invalid(`the default export is not a component but ${component === null ? "null" : `of type ${typeof component}`}`);
        return;
      }
      let node = isValidElement(component) ? component : createElement(component, dataProps());
      // A server component is only a function to wait for.
      if (component[Symbol.toStringTag] === "AsyncFunction") node = await component(dataProps());
      guardedRoot(null).render(node);
    },
  };
}
