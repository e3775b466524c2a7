"""From a club's table, or any records of deals, to a match."""
