"""The tests mirror the two packages. What they share is in the modules beside this one."""
