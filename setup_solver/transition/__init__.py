"""From a Gathering Storm end state to force pools and the opening position."""
