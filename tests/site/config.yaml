# The build behind the site's tests: a little of every game. It must stay quick.
yatzy:
  tiny: {base: yatzy, dice: 3, boxes: [ones, twos, one_pair, chance], bonus: 5, bonus_threshold: 6}
  unsolved:
    {base: yatzy, dice: 2, boxes: [ones, sixes, chance], bonus: 0, saved_rolls: true, tables: [points]}
bridge: {cards: 6, shards: 1, lines: [AQ/xx]}
stopping:
  skaebnen: {throws: 3}
  mandagschancen:
  burglar: {jobs: 30}
matchstick:
  small: {sticks: 3, multipliers: [1, 2, 5]}
lotto:
  priced: {pool: 10, drawn: 3, price: 2, payout: 1/2}
  large: {pool: 69, drawn: 5, bonus_pool: 26, bonus_drawn: 1, tiers: [5+1, 5, 4+1, 4], weeks: [2]}
poker: {cards: [5]}
casino:
  small: {pockets: 7, numbers: 6, fields: [1, 2], largest_bank: 30, players: [4], banks: [6], goals: [5]}
publish:
  title: 'Odds <img src=x> & "ends"'
