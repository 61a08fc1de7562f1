"""ねがいましては!!: its pack, the solver for rule 1, and a simulator for each rule."""
