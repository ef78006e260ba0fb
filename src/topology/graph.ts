import { badInput, checkChoice, checkInteger, checkKeys, show } from "../arguments.js";
import type { Graph, Topology } from "./topology.js";

/** A graph with each edge seen from both ends. Node n has the links from `starts[n]` up to `starts[n + 1]`. */
export interface Adjacency {
  readonly starts: Uint32Array;
  /** Two numbers for each link: the neighbour, and the side that it lies on. */
  readonly links: Uint32Array;
}

const MAX_NODES = 2 ** 24;

export function readGraph(graph: Graph, { sides, opposite }: Topology): Adjacency {
  checkKeys(graph, "graph", ["nodes", "edges"]);
  const nodes = checkInteger(graph.nodes, "graph.nodes", 1, MAX_NODES);
  const { edges } = graph;
  if (!Array.isArray(edges)) badInput(`graph.edges must be an array of [node, node, side], not ${show(edges)}`);
  const starts = new Uint32Array(nodes + 1);
  for (let index = 0; index < edges.length; index++) {
    const edge = edges[index];
    if (!Array.isArray(edge)) badInput(`graph.edges[${index}] must be [node, node, side], not ${show(edge)}`);
    for (let end = 0; end < 2; end++)
      starts[checkInteger(edge[end], `a node of graph.edges[${index}]`, 0, nodes - 1)]++;
    checkChoice(edge[2], `the side of graph.edges[${index}]`, sides);
  }
  for (let node = 0; node < nodes; node++) starts[node + 1] += starts[node];
  // Each node's links are filled from the back, which leaves `starts` at their front.
  const links = new Uint32Array(edges.length * 4);
  function link(from: number, to: number, side: number): void {
    const at = 2 * --starts[from];
    links[at] = to;
    links[at + 1] = side;
  }
  for (const [a, b, name] of edges) {
    const side = sides.indexOf(name);
    link(a, b, side);
    link(b, a, opposite[side]);
  }
  return { starts, links };
}
