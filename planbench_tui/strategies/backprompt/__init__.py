"""Back-prompting: the complaint about a plan goes back to the model, round after round."""
