"""Running `dob` as a host does."""

from tests.servers import dob


def run(env, *arguments, **options):
    done = dob(env, *arguments, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout
