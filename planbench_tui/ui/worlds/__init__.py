"""Two worlds side by side, along the steps that tell them apart."""
