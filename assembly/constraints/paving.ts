// Left to itself, the search keeps a stranded component alive with a trail that runs on until it meets another by
// chance, which is ugly and, at the edge of the map, often too late. So the shortest way to another is laid at once.

import { beginTentative } from "../search/choices";
import { Network } from "./network";
import { across, isLink, joins, LINK_BYTES, mayJoin, Node, nodeOf, STEP_BYTES } from "./node";
import { settle } from "./places";
import { Reach } from "./reach";

const MOST_STEPS = 2000;

/** True if it has begun a tentative change. */
export function pave(network: Network): bool {
  const reach = network.reach;
  let start = changetype<Node>(reach.stranded);
  reach.stranded = null;
  // A repair may have cleared that node.
  if (!reach.need(start.state)) {
    const step = findNeeded(reach, start, true);
    if (!step) return false;
    start = nodeOf(step);
  }
  const last = findNeeded(reach, start, false);
  if (last) layWay(network, reach.steps, last);
  return last != 0;
}

/** The step at which a search meets a needed node in the stranded part, or else one that is not joined to it; or 0. */
function findNeeded(reach: Reach, start: Node, atHome: bool): usize {
  const visit = ++reach.visit;
  const first = reach.steps;
  let end = first + STEP_BYTES;
  store<Node>(first, start);
  start.visit = visit;
  for (let step = first; step < min(end, first + MOST_STEPS * STEP_BYTES); step += STEP_BYTES) {
    const node = nodeOf(step);
    for (let link = node.links; isLink(link); link += LINK_BYTES) {
      const next = across(node, link);
      if (next.visit == visit || !mayJoin(node, link)) continue;
      next.visit = visit;
      store<Node>(end, next);
      store<u32>(end, step, 4);
      store<u32>(end, link, 8);
      const isHome = reach.isStranded(next);
      if (reach.need(next.state) && isHome == atHome && (atHome || !joins(node, link))) return end;
      end += STEP_BYTES;
    }
  }
  return 0;
}

function layWay(network: Network, first: usize, last: usize): void {
  beginTentative();
  for (let step = last; step > first; step = load<u32>(step, 4)) {
    const link = load<u32>(step, 8);
    // A trait lies at twice its number in a state, and takes four bytes in the list.
    settle(network.reach.placeOf(nodeOf(load<u32>(step, 4))), load<u32>(network.traits + 2 * load<u8>(link, 4)), true);
    settle(network.reach.placeOf(nodeOf(step)), load<u32>(network.traits + 2 * load<u8>(link, 5)), true);
  }
}
