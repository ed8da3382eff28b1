# Which games oddsbook builds, and under which rules. This file replaces the packaged default:
# a game that is not named here is not built. A key that is left out takes the value shown.
# Write a ratio as 1/4, 0.25 or 25%; all three are read exactly.

# Rulesets, each under a name of your choice: data/tables/yatzy/<name>/.
yatzy:
  yatzy:
    base: yatzy              # the preset to start from: yatzy, yahtzee, yahtzee_free_joker, maxi_yatzy

# Every suit combination: data/tables/bridge/.
bridge:
  cards: 13                  # the length of the suit; fewer is for quick trials
  shards: 4                  # how many jobs share the work; the tables are the same for any number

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
