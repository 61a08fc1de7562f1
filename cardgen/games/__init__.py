"""What only one game knows: the solver and the simulators."""
