export const CELL_STATE = { value: 0, null: 1, failed: 2, untyped: 3 } as const;
