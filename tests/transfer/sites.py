"""Running `dob` as a host does."""

import shutil

from tests.servers import dob, environment


def migrated_site(folder, migrated):
    """The environment of an empty site on SQLite, for a test that is not about setting one up."""
    folder.mkdir()
    shutil.copy(migrated, folder / "dob.sqlite3")
    return environment(folder)


def run(env, *arguments, **options):
    done = dob(env, *arguments, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout
