"""The craft ladder: one villager makes ever harder things, with so many decisions for each."""
