export function shout(text: string) {
  if (text === "Boom") throw new Error("too loud");
  return `${text}!`;
}
