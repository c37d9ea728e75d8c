"""The drills: their topics, their questions, and a learner’s way through them."""
