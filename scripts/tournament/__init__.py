"""The parts of match.py: who plays whom from where, when a game is over, and the record."""
