"""One module for each topic, and in it one function for each kind: Dice in, Draft out."""
