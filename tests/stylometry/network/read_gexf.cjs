// Prints a GEXF file as graphology reads it.
const fs = require("node:fs");
const Graph = require("graphology");
const gexf = require("graphology-gexf");

console.log(JSON.stringify(gexf.parse(Graph, fs.readFileSync(process.argv[2], "utf8")).export()));
