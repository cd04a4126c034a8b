// Wraps a catalogue's components, to learn which of them throw and which elements they make.

import { Component, createElement, Fragment } from "react";
import { isInvalid } from "../../jsonui/scripts/faults.js";

/** The renderer's own boundary would hide the component and only log the error. */
class Watched extends Component {
  state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  /** @param {unknown} error */
  componentDidCatch(error) {
    if (isInvalid()) return;
    const place = this.props.element.place();
    if (uiproofStream.catalog) uiproof.blocked(`the catalogue ${uiproofStream.catalog}: ${place.say(`it threw on valid props: ${error}`)}`);
    else place.fault(`cannot be shown: ${error}`);
  }

  /** A fragment's ref tells an observer of its elements, with no wrapper that would change the layout. @param {any} fragment */
  markLines = (fragment) => {
    const { line } = this.props.element.place();
    fragment?.observeUsing({
      /** @param {Element} node */
      observe: (node) => node.hasAttribute?.("uiproof:line") === false && node.setAttribute("uiproof:line", line),
      unobserve() {},
    });
  };

  render() {
    return this.state.failed ? null : createElement(Fragment, { ref: this.markLines }, this.props.children);
  }
}

/** @param {Record<string, any>} registry */
export function watched(registry) {
  return Object.fromEntries(Object.entries(registry).map(([name, Inner]) => [
    name,
    (/** @type {any} */ props) => createElement(Watched, { element: props.element }, createElement(Inner, props)),
  ]));
}
