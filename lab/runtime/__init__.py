"""The container engine. No other package knows whether it is Docker or Podman."""
