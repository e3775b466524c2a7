"""Drawing deals: at random, or among those that fit what is known."""
