/** The command was called wrongly, and exits with 2. */
export class UsageError extends Error {}
