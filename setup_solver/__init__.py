"""Check, generate and analyse starting deployments for A World at War."""
