"""The layer that makes the accounting database, with a slurmdbd that does not end well."""

from dataclasses import replace

import pytest
from support import ENGINE

from lab.errors import LabError
from lab.node.files import File
from lab.release import image, layers
from lab.schedulers.slurm.accounting import Accounting

pytestmark = pytest.mark.engine

DIES_AS_IT_SHUTS_DOWN = """#!/bin/bash
trap 'kill $!; wait; kill -USR1 $$' TERM
/usr/sbin/slurmdbd "$@" &
wait
"""


def build_database_with(path, script):
    release = image.ensure_image(ENGINE, image.ImageRequest("debian:trixie", "slurm"))
    programs, database = Accounting().layers()
    changed = replace(database, files={**database.files, path: File(script, mode=0o755)})
    return layers.ensure_layers(ENGINE, release, [programs, changed])


@pytest.mark.slow
def test_a_slurmdbd_that_dies_of_its_own_signal_as_it_shuts_down_has_still_made_the_database():
    assert ENGINE.remove_image(build_database_with("/usr/local/sbin/slurmdbd", DIES_AS_IT_SHUTS_DOWN))


@pytest.mark.slow
def test_a_database_that_lacks_the_user_is_not_saved():
    with pytest.raises(LabError, match="stored no association for alice"):
        build_database_with("/etc/batchlab/add-associations", "#!/bin/sh\nsacctmgr -i add cluster batchlab\n")
