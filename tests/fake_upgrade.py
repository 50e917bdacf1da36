"""What the tests of upgrades on the fake engine share."""

OLD, NEW = "23.02.7", "24.11.5"


def on_new(handler):
    return lambda node: handler(node) if node.version == NEW else None


def failed(result):
    return [(check.stage, check.name) for check in result.checks if not check.passed]


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
