"""The pool's clock where each tool is a script that one program, `coreutils`, interprets, as on Enterprise Linux."""

import subprocess
import sys
import time

from repositories import run

from lab import settings
from lab.node.clock import Clock


def test_timeout_stays_on_real_time_and_sleep_does_not(tmp_path):
    library, clock = tmp_path / "clock.so", tmp_path / "clock"
    run("gcc", "-shared", "-fPIC", f'-DCLOCK="{clock}"', "-o", library, settings.PRELOAD / "clock.c", "-ldl")
    clock.write_bytes(Clock(rate=10, origin=time.time() - 10_000).files()["/etc/batchlab/clock"].content)
    (tmp_path / "coreutils").symlink_to(sys.executable)

    def is_on_the_fast_clock(name):
        (tmp_path / name).write_text(f"#!{tmp_path}/coreutils -I\nimport time; print(time.time())\n")
        (tmp_path / name).chmod(0o755)
        return float(subprocess.check_output(tmp_path / name, env={"LD_PRELOAD": str(library)})) > time.time()

    assert (is_on_the_fast_clock("timeout"), is_on_the_fast_clock("sleep")) == (False, True)
