"""Okabe and Ito's colour-blind-safe colours, and a marker for each as a second cue."""

COLORS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#555555", "#F0E442"]
MARKERS = ["o", "^", "s", "D", "v", "P", "X", "*"]
