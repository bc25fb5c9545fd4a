"""A private Xvfb, and PokerTH's local game on it. Both stop when their `with` block ends."""

from __future__ import annotations

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pictures import Framebuffer
from pokerth_log import Json, read_hands

LAUNCHER = Path(__file__).with_name("start_pokerth.sh")


@contextmanager
def display(number: int | None, size: tuple[int, int]) -> Iterator[tuple[str, Framebuffer]]:
    """Run an Xvfb of our own; yield its name and its screen."""
    memory = Path("/dev/shm")  # Xvfb syncs its file after every drawing.
    with tempfile.TemporaryDirectory(dir=memory if memory.is_dir() else None) as folder:
        command = ["Xvfb", *([] if number is None else [f":{number}"]), "-displayfd", "1"]
        command += ["-screen", "0", f"{size[0]}x{size[1]}x24", "-fbdir", folder]
        command += ["-noreset", "-nocursor", "-nolisten", "tcp"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                ready = server.stdout.readline().strip() if server.stdout else ""
                if not ready:
                    raise RuntimeError("Xvfb did not start")
                yield f":{ready}", Framebuffer(Path(folder, "Xvfb_screen0"))
            finally:
                server.terminate()


@contextmanager
def xwayland(host: str, size: tuple[int, int]) -> Iterator[str]:
    """Run weston in a window on display `host`; yield the name of its rootless Xwayland."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        log.touch()
        command = ["weston", "--backend=x11-backend.so", "--use-pixman", "--xwayland", "--no-config"]
        command += ["--idle-time=0", f"--width={size[0]}", f"--height={size[1]}", f"--log={log}"]
        environment = {**os.environ, "DISPLAY": host, "XDG_RUNTIME_DIR": folder}
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as weston:
            try:
                while not (found := re.search(r"listening on display (:\d+)", log.read_text())):
                    if weston.poll() is not None:
                        raise RuntimeError(f"weston did not start: {log.read_text()}")
                    time.sleep(0.1)
                yield found[1]
            finally:
                weston.terminate()


class Client:
    """A running PokerTH."""

    def __init__(self, name: str, started: dict[str, str]) -> None:
        self._environment = {**os.environ, "DISPLAY": name}
        self.log = Path(started["LOG"])
        self._stamp = b""
        self._hand: Json = {}
        self.window = started["WINDOW"]
        self.pid = int(started["PID"])

    def xdotool(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True)

    def hands(self) -> list[Json]:
        return list(read_hands(self.log))

    def hand(self) -> Json:
        """Return the latest hand, parsing the log again only if it has changed."""
        stamp = self.log.read_bytes() + bytes([Path(f"{self.log}-journal").exists()])
        if stamp != self._stamp:
            self._stamp, self._hand = stamp, self.hands()[-1]
        return self._hand


@contextmanager
def pokerth(
    name: str, players: int, settings: dict[str, str], deck: str = "default_800x480"
) -> Iterator[Client]:
    """Start a game on display `name`; `settings` are the launcher's PTH_ variables."""
    environment = {**os.environ, **settings, "DISPLAY": name}
    output = subprocess.check_output([LAUNCHER, str(players), deck], env=environment, text=True)
    started = dict(line.split("=", 1) for line in output.splitlines())
    try:
        yield Client(name, started)
    finally:
        with suppress(ProcessLookupError):
            os.kill(int(started["PID"]), signal.SIGKILL)
        shutil.rmtree(started["HOME"], ignore_errors=True)
