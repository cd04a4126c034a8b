/**
 * Tells that Tailwind could not compile the CSS. That is the generator's failure only if the project has none.
 * @param {TailwindOptions} options
 * @param {any} error
 */
export function blame({ project, output }, error) {
  const cause = error?.reason ?? error?.message ?? error;
  if (output && !project) uiproof.invalid(`Tailwind cannot compile the output's CSS: ${cause}`);
  else uiproof.blocked(`Tailwind cannot compile the project's CSS${output ? " with the output's" : ""}: ${cause}`);
}
