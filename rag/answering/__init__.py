"""From a plan to a checked answer."""
