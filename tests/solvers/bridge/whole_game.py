"""The value of a goal when declarer may randomise: one programme, with nothing pruned.

It has every card of both sides and every deal, and takes no card as equal to another.
"""

from collections import defaultdict

import highspy

from tests.solvers.bridge.card_by_card import OURS, Table, first_deals


def mixed_ways(holding, conditions, tricks):
    highs = highspy.Highs()
    highs.silent()

    def wins(table, deals, chance):
        """For each deal, the chance that declarer plays so as to get here, and makes the goal."""
        if table.won >= tricks:
            return dict.fromkeys(deals, chance)
        if table.trick and table.turn not in OURS:
            worst, holders = {deal: highs.addVariable() for deal in deals}, defaultdict(list)
            for deal in deals:
                for card in table.legal(table.turn, deal):
                    holders[card].append(deal)
            for card, its_deals in holders.items():
                for deal, after in wins(table.play(table.turn, card), its_deals, chance).items():
                    highs.addConstr(worst[deal] <= after)
            return worst
        if not (choices := {play: highs.addVariable() for play in table.choices()}):
            return dict.fromkeys(deals, 0)
        highs.addConstr(highs.qsum(choices.values()) == chance)
        after = [wins(table.play(*play), deals, share) for play, share in choices.items()]
        return {deal: sum(each[deal] for each in after) for deal in deals}

    deals, certain = first_deals(holding, conditions), highs.addVariable(1, 1)
    won = wins(Table.at_first(holding, conditions.access), deals, certain)
    highs.maximize(sum((ways * won[deal] for deal, ways in deals.items()), 0 * certain))
    return highs.getObjectiveValue()
