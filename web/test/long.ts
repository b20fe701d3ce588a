/** Whether to run the full form of the long tests. */
export const LONG = process.env.ROWFALL_LONG === "1";
