// A refusal is the error for a request to which the server said no. It is expected, unlike a fault of the page.

/** Ignores a refusal and a cancelled request, and reports any other error as a fault. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof Error && ["Refusal", "AbortError"].includes(error.name))) reportError(error);
}

/** @param {{message: string, code?: string}} content */
export function refusal({ message, code }) {
  return Object.assign(new Error(message), { name: "Refusal", code });
}
