// Stands in for next/head. The page's head is the host's.

export default () => null;
