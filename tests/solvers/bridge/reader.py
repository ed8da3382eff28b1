"""A reader who knows only the glossary in docs/bridge-lines.md, and follows a line to the letter.

He shares no code with the planner. A card is a number from 2 to 14, and 0 is a discard.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from math import comb

RANKS = "23456789TJQKA"
NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NAMES += ["jack", "queen", "king", "ace"]
ROUNDS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
ROUNDS += ["tenth", "eleventh", "twelfth", "thirteenth"]
CARD = f"(?:{'|'.join(NAMES)})"
LOW, TEN, UNLIMITED = "low", 10, 99
OTHER = {"North": "South", "South": "North"}
SECOND = {"North": "East", "South": "West"}


@dataclass(eq=False)
class Play:
    lead: object = LOW
    third: object = LOW
    hand: str | None = None
    covers: bool = True
    crosses: bool = False
    verb: str = "lead"
    again: bool = False  # whether it is tried again when second hand plays higher
    replies: list = field(default_factory=list)  # second hand's cards, and third hand's


@dataclass(eq=False)
class Sentence:
    plays: list  # None plays from the top
    rounds: list = field(default_factory=list)
    event: str = ""
    waits_for: int = 0  # the round of its first play, if that is named
    reaction: str | None = None
    exceptions: list = field(default_factory=list)


FROM_THE_TOP = Sentence([])


def card(words):
    return LOW if words == LOW else NAMES.index(words.removeprefix("the ")) + 2


@cache
def deeds(words):
    """The cards of which the words are true."""
    cards = set()
    if lower := re.search(rf"the ({CARD}) or lower", words):
        cards, words = set(range(2, card(lower[1]) + 1)), words.replace(lower[0], "")
    if higher := re.search(rf"the ({CARD}) or higher", words):
        cards, words = set(range(card(higher[1]), 15)), words.replace(higher[0], "")
    sets = {"shows out": [0], "follows": range(2, 15), "an honour": range(TEN, 15)}
    for part in filter(None, re.split(r" or |, ", words.removeprefix("plays "))):
        cards |= set(range(2, TEN) if part == LOW else sets.get(part) or [card(part)])
    return cards


def happens(event, played, won):
    if event in ("you win", "you lose"):
        return won == (event == "you win")
    if fate := re.fullmatch(rf"the ({CARD}) (holds|loses)( and all follow)?", event):
        if fate[3] and not (played["West"] and played["East"]):
            return False
        is_played = max(played["North"], played["South"]) == card(fate[1])
        return is_played and won == (fate[2] == "holds")
    if event.startswith("a defender "):
        return bool({played["West"], played["East"]} & deeds(event.removeprefix("a defender ")))
    parts = re.split(r",? (?:and|or) (?=East|West)", event)
    truths = [played[part[:4]] in deeds(part[5:]) for part in parts]
    return any(truths) if re.search(" or (East|West)", event) else all(truths)


def read_plays(words):
    if words == "play from the top":
        return [None]
    if words == "duck two rounds":
        return read_plays("duck a round") * 2
    if re.fullmatch(rf"cash the {CARD}(, {CARD})* and {CARD}", words):
        return [Play(card(name), verb="cash") for name in re.findall(CARD, words)]
    hand, words, but = re.fullmatch(
        r"(?:cross to (\w+) and )?(.*?)(?: \(but play (.*)\))?", words
    ).groups()
    play = Play(hand=hand, crosses=bool(hand))
    for reply in re.split(rf", or (?=(?:low|the {CARD}) if)", but) if but else []:
        third, second = re.fullmatch(r"(.*) if (?:West|East) (.*)", reply).groups()
        play.replies.append((deeds(second), card(third)))
    if said := re.fullmatch(r"duck a round|lead low from (\w+) and duck", words):
        play.verb, play.hand, play.covers = "duck", said[1] or hand, False
    elif said := re.fullmatch(r"lead low from (\w+), just covering \w+'s card", words):
        play.hand = said[1]
    elif said := re.fullmatch(
        rf"finesse (the {CARD})|lead low to (the {CARD}), twice if second hand rises", words
    ):
        play.third, play.again = card(said[1] or said[2]), True
    else:
        named = f"(low|the {CARD})"
        form = rf"(lead|run|cash) {named}(?:(?: to|, overtaking with|, unblocking) {named})?"
        play.verb, lead, third = re.fullmatch(form, words).groups()
        play.lead, play.third = card(lead), card(third or LOW)
    return [play]


def read(text):
    stack = []
    for line in text.split("\n"):
        indent, dash, words = re.fullmatch(r"( *)(- )?(.*)\.", line).groups()
        words, sentence = words[0].lower() + words[1:], Sentence([])
        if dash:
            reaction = "(?:(cover if you can|cover|play low); then )?"
            form = rf"if (.*?)(?: on)? the (\w+)(?: or (\w+))? round, {reaction}(.*)"
            sentence.event, *rounds, sentence.reaction, words = re.fullmatch(form, words).groups()
            sentence.rounds = [ROUNDS.index(each) for each in rounds if each]
            if put_off := re.fullmatch(r"(.*) on the (\w+) round", words):
                words, sentence.waits_for = put_off[1], ROUNDS.index(put_off[2])
            del stack[len(indent) // 2 + 1 :]
            stack[-1].exceptions.append(sentence)
        sentence.plays = [play for part in words.split("; then ") for play in read_plays(part)]
        stack.append(sentence)
    return stack[0]


@cache
def once_more(sentence, at):
    return Sentence([each and replace(each, again=False) for each in sentence.plays[at:]])


@cache
def after_waiting(sentence, at, exception):
    return Sentence([sentence.plays[at + 1], *exception.plays])


def cover(hand, second):
    return min((each for each in hand if each > second), default=min(hand, default=0))


class Reader:
    def __init__(self, text, north, south, entries=(None, None), on_lead=None):
        self.top, self.hands = read(text), {"North": cards(north), "South": cards(south)}
        self.entries = tuple(UNLIMITED if count is None else count for count in entries)
        self.free = (on_lead,) if on_lead else tuple(OTHER)
        self.sure = cache(self._sure)

    def ways(self, goal, vacant=(13, 13)):
        """The deals on which the words make the goal; for the mean, their tricks over the deals."""
        ways, missing = 0, cards(RANKS) - self.hands["North"] - self.hands["South"]
        for held in range(max(0, len(missing) - vacant[1]), min(vacant[0], len(missing)) + 1):
            for west in map(frozenset, combinations(missing, held)):
                tricks = self.tricks(west, missing - west)
                deals = comb(sum(vacant) - len(missing), vacant[0] - held)
                ways += deals * (tricks if goal == "mean" else tricks >= goal)
        return ways

    def tricks(self, west, east, round_=0):
        return self.sure(
            self.top, 0, round_, *self.hands.values(), west, east, self.entries, self.free
        )

    def _sure(self, sentence, at, round_, north, south, west, east, entries, free):
        hands = {"North": north, "South": south, "West": west, "East": east}
        left = dict(zip(OTHER, entries, strict=True))
        reached = [hand for hand in OTHER if hands[hand] and (hand in free or left[hand])]
        play = sentence.plays[at] if at < len(sentence.plays) else None
        spends = {hand: hand not in free and left[hand] != UNLIMITED for hand in OTHER}
        if not reached:
            return 0
        if play and {play.lead, play.third} - {LOW, *north, *south}:
            return self.sure(FROM_THE_TOP, 0, round_, north, south, west, east, entries, free)
        if play and max(len(north), len(south)) > 1:
            leader = play.hand or self._leader(play, hands, reached)
            if leader not in reached or not self._is_true(play, leader, hands, spends[leader]):
                return 0
        else:
            tops = {hand: max(hands[hand]) for hand in reached}
            leader = max(
                reached,
                key=lambda hand: (
                    sum(each < tops[hand] for each in west | east),
                    not spends[hand],
                    -len(hands[hand]),
                    tops[hand],
                ),
            )
            play = Play(tops[leader])
        left[leader] -= spends[leader]
        lead = min(hands[leader]) if play.lead == LOW else play.lead
        exceptions = [each for each in sentence.exceptions if round_ in each.rounds]
        results = []
        for second in hands[SECOND[leader]] or [0]:
            third = self._third(play, lead, second, hands[OTHER[leader]], exceptions)
            if third and third not in hands[OTHER[leader]]:
                return 0
            for fourth in hands[SECOND[OTHER[leader]]] or [0]:
                played = {leader: lead, OTHER[leader]: third}
                played |= {SECOND[leader]: second, SECOND[OTHER[leader]]: fourth}
                winner = max(played, key=played.get)
                won = winner in OTHER
                then = next((each for each in exceptions if happens(each.event, played, won)), None)
                if then and then.waits_for > round_ + 1:
                    then = after_waiting(sentence, at, then)
                if not then and play.again and second > play.third:
                    then = once_more(sentence, at)
                rest = [hand - {played[seat]} for seat, hand in hands.items()]
                place = (then, 0) if then else (sentence, at + 1)
                on_lead = (winner,) if won and min(entries) < UNLIMITED else ()
                results.append(
                    won + self.sure(*place, round_ + 1, *rest, tuple(left.values()), on_lead)
                )
        return min(results)

    def _leader(self, play, hands, reached):
        if play.lead != LOW:
            return next((hand for hand in OTHER if play.lead in hands[hand]), None)
        if play.third != LOW:
            return next((OTHER[hand] for hand in OTHER if play.third in hands[hand]), None)
        return reached[0]

    def _is_true(self, play, leader, hands, spends):
        """The reader gives up on words that are false of the cards before him."""
        partner = hands[OTHER[leader]]
        if (spends and not play.crosses) or play.lead not in {LOW, *hands[leader]}:
            return False
        if play.verb in ("cash", "run"):
            is_winner = play.lead > max(hands["West"] | hands["East"], default=0)
            is_finesse = play.verb == "run" and play.lead < max(partner, default=0)
            return play.lead > min(partner, default=0) and (is_winner or is_finesse)
        return play.verb != "duck" or bool(partner)

    def _third(self, play, lead, second, hand, exceptions):
        low = min(hand, default=0)
        for each in exceptions:
            if each.reaction and second in deeds(each.event[5:]):
                return low if each.reaction == "play low" else cover(hand, second)
        for seconds, third in play.replies:
            if second in seconds:
                return low if third == LOW else third
        third = low if play.third == LOW else play.third
        if second < max(lead, third):
            return third
        return cover(hand, second) if play.covers else low


def cards(text):
    return frozenset(RANKS.index(rank) + 2 for rank in text.strip("-"))
