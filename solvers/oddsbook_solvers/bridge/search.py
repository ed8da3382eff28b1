"""The best line after one opening, by branch and bound.

The front of a first trick can be far too large to build, so we look for just the lightest loss.
A node of the search is two sets of points: those given up as *lost*, and those that must be *kept*.

- An option is open if it loses no kept point, and no more weight than can still be spared.
- A point that all the open options of a choice lose is lost. That may close further options.
- If every choice can be met from the points already lost, they are the loss of a line.
- Otherwise each choice costs at least its cheapest option, and those costs add as long as no point
  is charged twice. If that bound leaves hope, we branch on one point: lose it, or keep it.

Branching on points, and not on options, never reaches the same loss twice.
"""

from typing import NamedTuple

import numpy as np

from oddsbook_solvers.bridge.bits import (
    CAPACITY,
    Bits,
    Ints,
    Rows,
    everything,
    heaviest,
    load,
    nothing,
    rows,
    single,
    store,
    weigh,
)
from oddsbook_solvers.bridge.openings import Lead
from oddsbook_solvers.bridge.trick import Tree, reply_index
from oddsbook_solvers.jit import step

IMPOSSIBLE = 1 << 40  # more than any loss weighs


class Start(NamedTuple):
    """The part of the tree to search."""

    lead: Lead
    opening: int
    seconds: int  # the classes that second hand can play


class Node(NamedTuple):
    lost: Bits
    kept: Bits
    spare: int  # how much more weight may be lost


class Demand(NamedTuple):
    """What a part of the tree asks of a node, beyond the points already lost."""

    forced: Bits  # lost whatever declarer picks
    cheapest: Bits  # lost by the cheapest way to meet the dearest choice
    cost: int  # the weight of `cheapest`


class Stack(NamedTuple):
    """The nodes still to visit."""

    lost: Rows
    kept: Rows
    paid: Ints  # the weight of `lost`

    @classmethod
    def empty(cls) -> "Stack":
        return cls(rows(CAPACITY + 1), rows(CAPACITY + 1), np.zeros(CAPACITY + 4, np.int64))


@step
def lightest_loss(
    tree: Tree, weights: Ints, stack: Stack, start: Start, goal: Bits, limit: int
) -> tuple[int, Bits]:
    """The least weight of the goal's points that a line can lose, and the points that it loses.

    The weight is IMPOSSIBLE if every line loses more than `limit`.
    """
    best, best_loss = IMPOSSIBLE, everything()
    store(stack.lost, 0, everything() - goal)
    store(stack.kept, 0, nothing())
    stack.paid[0] = 0
    depth = 1
    while depth:
        depth -= 1
        stack.paid[-1] += 1
        node = Node(load(stack.lost, depth), load(stack.kept, depth), limit - stack.paid[depth])
        node, demand = _settle(tree, weights, start, node)
        if demand.cost > node.spare:
            continue
        paid = limit - node.spare
        if demand.cost == 0:
            best, best_loss, limit = paid, node.lost, paid - 1
        elif _bound(tree, weights, start, node) <= node.spare:
            point = heaviest(demand.cheapest, weights)
            _push(stack, depth, node.lost, node.kept | single(point), paid)
            _push(stack, depth + 1, node.lost | single(point), node.kept, paid + weights[point])
            depth += 2
    return best, best_loss


@step
def _push(stack: Stack, depth: int, lost: Bits, kept: Bits, paid: int) -> None:
    store(stack.lost, depth, lost)
    store(stack.kept, depth, kept)
    stack.paid[depth] = paid


@step
def _openings(start: Start, second: int) -> range:
    """Third hand's cards, as openings. It is free except over the lowest class."""
    first, number = (start.lead.opening, start.lead.openings) if second else (start.opening, 1)
    return range(first, first + number)


@step
def _settle(tree: Tree, weights: Ints, start: Start, node: Node) -> tuple[Node, Demand]:
    """Give up all the points that are forced, and find the dearest choice that is left."""
    dearest = Demand(nothing(), nothing(), 0)
    second = settled = 0
    while settled < start.seconds:
        demand = _class_demand(tree, weights, start, second, node)
        if demand.cost > node.spare:
            return node, demand
        if demand.forced:
            node = _give_up(node, demand.forced, weights)
            dearest, settled = Demand(nothing(), nothing(), 0), 0
        else:
            settled += 1
            if demand.cost > dearest.cost:
                dearest = demand
        second = second + 1 if second + 1 < start.seconds else 0
    return node, dearest


@step
def _give_up(node: Node, points: Bits, weights: Ints) -> Node:
    return Node(node.lost | points, node.kept, node.spare - weigh(points, weights))


@step
def _either(one: Demand, other: Demand) -> Demand:
    """The demand of declarer's choice between two."""
    cheaper = other if other.cost < one.cost else one
    return Demand(one.forced & other.forced, cheaper.cheapest, cheaper.cost)


@step
def _class_demand(tree: Tree, weights: Ints, start: Start, second: int, node: Node) -> Demand:
    demand = Demand(everything(), nothing(), IMPOSSIBLE)
    for opening in _openings(start, second):
        reply = _reply_demand(tree, weights, reply_index(opening, second), node)
        if reply.cost == 0:
            return reply
        if reply.cost <= node.spare:
            demand = _either(demand, reply)
    return demand


@step
def _reply_demand(tree: Tree, weights: Ints, reply: int, node: Node) -> Demand:
    sure = load(tree.sure, reply) - node.lost
    if sure & node.kept:
        return Demand(everything(), nothing(), IMPOSSIBLE)
    after = _give_up(node, sure, weights)
    forced, cheapest, cost = sure, nothing(), 0
    for choice in range(tree.choices[reply, 0], tree.choices[reply, 1]):
        if cost > after.spare:
            break
        demand = _choice_demand(tree, weights, choice, after)
        forced |= demand.forced
        if demand.cost > cost:
            cheapest, cost = demand.cheapest, demand.cost
    return Demand(forced, sure | cheapest, node.spare - after.spare + cost)


@step
def _choice_demand(tree: Tree, weights: Ints, choice: int, node: Node) -> Demand:
    demand = Demand(everything(), nothing(), IMPOSSIBLE)
    for option in range(tree.starts[choice], tree.starts[choice + 1]):
        loss = load(tree.options, option) - node.lost
        if not loss:
            return Demand(loss, loss, 0)
        if loss & node.kept:
            continue
        cost = weigh(loss, weights)
        if cost <= node.spare:
            demand = _either(demand, Demand(loss, loss, cost))
    return demand


@step
def _bound(tree: Tree, weights: Ints, start: Start, node: Node) -> int:
    """A weight that every line must still lose."""
    total, charged = 0, node.lost
    for second in range(start.seconds):
        least, used = IMPOSSIBLE, charged
        for opening in _openings(start, second):
            reply = reply_index(opening, second)
            cost, points = _reply_bound(tree, weights, reply, charged, node.kept)
            if cost < IMPOSSIBLE:
                least, used = min(least, cost), used | points
        if least:
            total, charged = total + least, used
    return total


@step
def _reply_bound(
    tree: Tree, weights: Ints, reply: int, charged: Bits, kept: Bits
) -> tuple[int, Bits]:
    """A weight that the reply must lose outside `charged`, and the points charged after that."""
    sure = load(tree.sure, reply)
    if sure & kept:
        return IMPOSSIBLE, charged
    total = weigh(sure - charged, weights)
    charged |= sure
    for choice in range(tree.choices[reply, 0], tree.choices[reply, 1]):
        least, used = IMPOSSIBLE, charged
        for option in range(tree.starts[choice], tree.starts[choice + 1]):
            loss = load(tree.options, option)
            if least and not loss & kept:
                least, used = min(least, weigh(loss - charged, weights)), used | loss
        if least:
            total, charged = total + least, used
    return total, charged
