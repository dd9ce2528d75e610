"""A real PgBouncer on loopback, in front of a test's own PostgreSQL."""

import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import program

SETTINGS = """[databases]
* = host=127.0.0.1 port={server} user=gyoji
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
server_round_robin = 1
default_pool_size = 50
"""


@contextmanager
def pgbouncer(postgres, url, mode):
    """The URL of the same database by way of the pooler."""
    command = program("pgbouncer", "Install it: `apt-get install pgbouncer`.", ["/usr/sbin"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as file:
        Path(file.name).write_text(SETTINGS.format(server=postgres.port, port=port, mode=mode))
        Path(file.name).chmod(0o644)
        with subprocess.Popen([*postgres.as_user, command, "--quiet", file.name]) as process:
            try:
                while not _listens(port):
                    assert process.poll() is None, "PgBouncer did not start."
                    time.sleep(0.02)
                yield url.replace(f":{postgres.port}/", f":{port}/")
            finally:
                process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
