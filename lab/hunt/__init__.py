"""Generated workloads, and the shrinking of those that kill a daemon."""
