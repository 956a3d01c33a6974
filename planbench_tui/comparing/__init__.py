"""Two sets of rules held against each other, to the shortest sequence of steps on which they differ."""
