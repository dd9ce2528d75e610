import subprocess
import sys

INTERRUPTED_AS_THEY_START = """
import os, signal
from gyoji_cli.cores import in_batches

if __name__ == "__main__":
    print(sum(in_batches(sum, range(101), 2)), signal.pthread_sigmask(signal.SIG_BLOCK, []))
else:
    os.kill(os.getpid(), signal.SIGINT)
"""


def test_ctrl_c_is_left_to_the_command_even_while_its_processes_start(tmp_path):
    (script := tmp_path / "adding.py").write_text(INTERRUPTED_AS_THEY_START)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert done.stdout == "5050 set()\n"
    assert "KeyboardInterrupt" not in done.stderr
