"""A Debian machine under QEMU's software emulation. Its only network is two ports, forwarded on loopback."""

import socket
import subprocess
import time
from contextlib import suppress

from tests.support.serving import Client

_END = "end of script"


def eventually(condition, seconds=600):
    """Emulation is slow, and the machine may be starting."""
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OSError, AssertionError):
            if found := condition():
                return found
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(2)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Machine:
    def __init__(self, folder):
        self.folder, self.web_port, self.shell_port = folder, _free_port(), _free_port()

    def boot(self):
        forwards = f"hostfwd=tcp:127.0.0.1:{self.web_port}-:80,hostfwd=tcp:127.0.0.1:{self.shell_port}-:2323"
        self.qemu = subprocess.Popen(
            [
                *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "512", "-display", "none"),
                *("-kernel", "vmlinuz", "-initrd", "initrd.img", "-append", "root=/dev/vda rw quiet console=ttyS0"),
                *("-drive", "file=disk.img,format=raw,if=virtio", "-serial", "file:console.log", "-vga", "none"),
                *("-nic", f"user,model=virtio-net-pci,restrict=on,{forwards}", "-device", "virtio-rng-pci"),
            ],
            cwd=self.folder,
        )
        eventually(lambda: self.run("echo up", seconds=10))
        return self

    def cut_power(self):
        self.qemu.kill()
        self.qemu.wait()

    def run(self, script, seconds=1800):
        """As root. Gives its output, and fails if it does."""
        with socket.create_connection(("127.0.0.1", self.shell_port), timeout=seconds) as line:
            line.sendall(f"(set -e\n{script}\n) </dev/null; echo {_END} $?; exit\n".encode())
            output, _, status = line.makefile(errors="replace").read().rpartition(_END)
        assert status.strip() == "0", output
        return output.strip()

    def table(self):
        """Waits until the table answers on port 80."""
        client = Client(self.web_port, self.run("cat /var/lib/table-companion/join-code"))
        eventually(lambda: client.api("health"))
        return client
