"""Print-and-play cards, rulebooks and score sheets, checked before they print."""
