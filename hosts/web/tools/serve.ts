// Serves the folder that is named on localhost. esbuild's own command would stop if it were run with no terminal.

import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({ host: "127.0.0.1", port: 8000, servedir: process.argv[2] });
console.log(`The page is at http://127.0.0.1:${port}`);
