"""Workshop Tonttu: its deck, payment, a table in play, and the figures taken from it."""
