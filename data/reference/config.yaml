# The rules that the published figures are for. A figure names its table as this config would build
# it, and is checked against any built table with the same rules, whatever its name.

yatzy:
  yatzy: {base: yatzy}
  yahtzee: {base: yahtzee}
  yahtzee_free_joker: {base: yahtzee_free_joker}
  maxi_yatzy_75: {base: maxi_yatzy}
  yatzy_2012:
    base: yatzy
    scoring: {two_pairs: {alike: [2+2, 2]}}
  yatzy_five_of_a_kind_is_full_house:
    base: yatzy
    scoring: {full_house: {alike: [3+2, 5]}}
  yatzy_four_of_a_kind_is_two_pairs:
    base: yatzy
    scoring: {two_pairs: {alike: [2+2, 4]}}
  yatzy_lenient:
    base: yatzy
    scoring: {two_pairs: {alike: [2+2, 4]}, full_house: {alike: [3+2, 5]}}
  yahtzee_bonus_no_joker: {base: yahtzee, joker: none}
  yahtzee_plain: {base: yahtzee, joker: none, yahtzee_bonus: 0}
  yahtzee_free_joker_no_yahtzee_bonus: {base: yahtzee_free_joker, yahtzee_bonus: 0}
  yahtzee_free_joker_no_upper_bonus: {base: yahtzee_free_joker, bonus: 0}
  yahtzee_no_upper_bonus_no_yahtzee_bonus_no_joker:
    {base: yahtzee, bonus: 0, yahtzee_bonus: 0, joker: none}

bridge: {cards: 13}

stopping:
  mandagschancen: {prizes: [10, 10, 25, 25, 50, 50, 100, 100, 250], picks: 3}
  skaebnen: {dice: 2, sides: 6, throws: 100}
  burglar: {haul: 6000, risk: 5%, jobs: 100}

matchstick:
  classic: {sticks: 10, chance: 1/4, multipliers: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
