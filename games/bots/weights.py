"""What each part of an Outlook is worth to the `hard` bot.

Each table was fitted as a whole, by policy gradient against the other two levels, so one row means little alone.
"""

# The three numbers count: always; times 2 / the bot's cards; times 1 / the fewest cards that another seat holds.
Weights = dict[str, tuple[float, float, float]]

DUEL: Weights = {
    "wild": (-14.9, -0.4, 6.9),
    "draw4": (-14.3, -4.6, 1.7),
    "draw2": (-0.1, 1.1, 13.8),
    "skip": (4.9, 5.2, 1.7),
    "twin": (4.7, 4.0, -2.6),
    "holds_back": (-4.2, -8.0, -2.2),
    "answered": (-15.1, -10.5, -16.8),
    "penalty_points": (-2.4, 0.8, 6.9),
    "collected_points": (-3.4, 1.0, 6.9),
    "threat": (-9.9, -20.7, -16.7),
    "stuck": (1.7, 1.9, 19.5),
    "needs_wild": (6.9, 3.7, 19.3),
    "can_reply": (6.2, 6.4, -8.3),
    "follows": (1.8, 9.8, 10.6),
    "in_color": (1.8, 10.0, -4.0),
    "colors": (-7.3, -4.2, 5.4),
    "holds_wild": (18.5, 4.5, -18.6),
    "one_run": (11.4, 5.9, -12.3),
}
CROWD: Weights = {
    "wild": (-17.7, -24.0, -1.9),
    "draw4": (-26.3, -15.5, -3.4),
    "draw2": (-0.8, 0.4, 12.6),
    "skip": (0.7, 1.0, 2.5),
    "twin": (3.6, 4.8, 2.6),
    "answered": (-16.0, -16.1, -1.6),
    "penalty_points": (1.3, -1.5, 25.9),
    "collected_points": (-1.2, -4.5, 12.9),
    "threat": (-17.7, -16.1, -6.8),
    "stuck": (0.8, -1.0, 7.6),
    "needs_wild": (7.5, 4.7, 12.8),
    "can_reply": (6.5, 15.1, 6.1),
    "in_color": (3.0, 2.2, 1.5),
    "colors": (-3.5, -11.5, -2.9),
    "holds_wild": (9.7, 11.8, -9.0),
    "one_run": (-2.2, -2.2, -0.9),
}
# Set by judgement, on the same scale.
GOING_OUT = 100
CARD_SWAPPED_AWAY = 12
