// The published types bring all of Node's into the client.
declare module "papaparse" {
  const Papa: {
    parse(
      text: string,
      config: { delimiter: string; skipEmptyLines: "greedy" },
    ): {
      data: string[][];
      errors: unknown[];
    };
  };
  export default Papa;
}
