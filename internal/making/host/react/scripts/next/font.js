// Stands in for next/font, with a function for a font of any name. Text keeps the page's own font.

const font = () => ({ className: "", variable: "", style: {} });

module.exports = Object.create(new Proxy({}, { get: (_, name) => (name === "__esModule" ? true : font) }));
