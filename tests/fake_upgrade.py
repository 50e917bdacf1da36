"""What the tests of upgrades on the fake engine share."""

OLD, NEW = "22.05.8", "24.11.5"


def on_new(handler):
    return lambda node: handler(node) if node.version == NEW else None


def failed(result):
    return [(check.stage, check.name) for check in result.checks if not check.passed]
