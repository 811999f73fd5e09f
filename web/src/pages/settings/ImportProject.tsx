export function ImportProject(_: {onClose: () => void}) { return null; }
