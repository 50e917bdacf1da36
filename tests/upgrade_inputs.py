"""Releases and dumps for the tests of `upgrade`, made from Debian's own packages."""

import io
import tarfile

from support import ENGINE

from lab.case.pool_spec import PoolSpec
from lab.pool import topology
from lab.release import host_mirrors, image
from lab.release.build_container import build_container

PRIVATE_NAME = "zebedee"

_DUMP = f"""
mariadbd & until mariadb --execute 'SELECT 1'; do sleep 0.2; done
mariadb slurm_acct_db --execute "SET sql_mode = '';
    INSERT INTO batchlab_job_table
        (id_job, id_user, id_assoc, account, job_name, state, time_submit, time_start, time_end)
    SELECT 1000 + seq, 2000 + seq % 50, 3, 'lab', CONCAT('{PRIVATE_NAME}-', seq), 3, seq + 1e9, seq + 1e9, seq + 1e9 + 9
    FROM seq_1_to_$JOBS;
    INSERT INTO qos_table (name, priority) VALUES ('{PRIVATE_NAME}', 7)"
mkdir /made && mariadb-dump --databases slurm_acct_db | gzip -1 > /made/dump.sql.gz
"""
# Each gets a later version and new files, and EDIT is applied to its scripts.
_REPACK = """
mkdir /made /work && cd /work && apt-get update && apt-get download $PACKAGES || exit
for file in *.deb; do
    dpkg-deb --raw-extract $file tree && old=$(dpkg-deb --field $file Version) || exit
    sed -i "s/^Version: .*/Version: $old+site1/; s/(= $old)/(= $old+site1)/g" tree/DEBIAN/control
    [ ! -e tree/DEBIAN/postinst ] || sed -i "$EDIT" tree/DEBIAN/postinst
    find tree -exec touch --no-dereference {} + && dpkg-deb -Zgzip -z1 --build tree /made/${file%.deb}+deb13.deb || exit
    rm -r tree
done
"""


def release(scheduler, suite):
    return image.ensure_image(ENGINE, image.ImageRequest(f"debian:{suite}", scheduler))


def _made_by(script, image_id, variables, folder, *, private):
    with build_container(
        ENGINE, image_id, variables | host_mirrors.proxy_environment(), private=private
    ) as node:
        node.put(host_mirrors.build_files())
        node.run(script, timeout=3000).check("making a test's input")
        with tarfile.open(fileobj=io.BytesIO(b"".join(node.container.get_archive("/made")))) as made:
            made.extractall(folder)
    return folder / "made"


def dump(suite, jobs, folder):
    """A mysqldump of an accounting database that this suite's slurmdbd has made, with this many jobs added."""
    [build] = topology.resolve(ENGINE, release("slurm", suite), PoolSpec(**{"with": ["accounting"]})).builds
    return _made_by(_DUMP, build.image_id, {"JOBS": str(jobs)}, folder, private=True) / "dump.sql.gz"


def rebuilt_packages(scheduler, packages, folder, edit=""):
    """A folder with trixie's packages, as a site would have them after rebuilding them."""
    variables = {"PACKAGES": packages, "EDIT": edit}
    return _made_by(_REPACK, release(scheduler, "trixie").image_id, variables, folder, private=False)
