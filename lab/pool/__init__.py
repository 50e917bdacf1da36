"""Containers, their network, and what goes in and out of them."""
