# Which games oddsbook builds, and under which rules. This file replaces the packaged default:
# a game that is not named here is not built.
# A key that is left out takes the value shown, unless its comment says otherwise.
# Write a ratio as 1/4, 0.25 or 25%; all three are read exactly.

# Rulesets, each under a name of your choice: data/tables/yatzy/<name>/.
yatzy:
  yatzy:
    base: yatzy              # the preset to start from: yatzy, yahtzee, yahtzee_free_joker, maxi_yatzy

# Every suit combination: data/tables/bridge/.
bridge:
  cards: 13                  # the length of the suit; fewer is for quick trials
  shards: 2                  # how many jobs share the work; the tables are the same for any number
  vacant: []                 # more tables at these vacant places, West's first: [7/13, 10/12]
  lines: [                   # the holdings, North/South, whose whole lines are stored; default none
    AKQTx/xx, AKQ9/xxx, AKTx/Qxx, A9xx/KQx, AKJxx/xxxx, AKJxx/xxx, AKJT9/xx, AKJ9/xx, AKxx/Jxx,
    AJ9x/Kxx, AJxx/Kxx, AKxx/J9x, J98x/AKx, AKxxx/J98, AKTxx/xxx, AK9xx/QT, AK98x/Jx,
    AQJxx/xxx, AQJxxx/xxxxx, AQT98/xxxx, AQTx/xxx, AQ9/xxx, AQxxx/xxx, AQ9x/Jxx, QJxx/Axx, Qxx/Axx,
    QT9/Ax, AJT/xxx, AJTxx/xxxx, AJ9/xxx, AT42/953, KQT9/xxx, KQT/xxx, KJ9/xxx, KJx/xxx, Jxx/Qxx,
  ]

# When to stop, each game under a name of your choice: data/tables/stopping/<name>/.
stopping:
  mandagschancen:
    game: mandagschancen     # uncover prizes one at a time, and win the last
    prizes: [10, 10, 25, 25, 50, 50, 100, 100, 250]  # what the covered fields hold
    picks: 3                 # the most fields that may be uncovered
  skaebnen:
    game: skaebnen           # add up throws; one sum, the fate, loses everything
    dice: 2                  # dice per throw
    sides: 6                 # sides per die
    throws: 100              # the most throws allowed
  burglar:
    game: burglar            # when should a burglar retire?
    haul: 6000               # what each job brings in
    risk: 5%                 # the chance per job of being caught and losing the savings
    jobs: 100                # the most jobs in a career

# The matchstick game, each under a name of your choice: data/tables/matchstick/<name>/.
matchstick:
  classic:
    sticks: 10               # sticks per throw
    chance: 1/4              # that a stick lands marked side up
    multipliers: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]  # one per throw, each used once
