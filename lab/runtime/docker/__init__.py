"""The runtime for Docker, and for Podman through its Docker-compatible socket."""
