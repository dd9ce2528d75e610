"""A loopback relay in front of a test's own server, which stands in for a network that fails."""

import socket
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, server, port=0):
        self._port = server.port
        self._listener = socket.create_server(("127.0.0.1", port))
        self._sockets = set()
        self._dead_ends = set()
        self.port = self._listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.asked = bytearray()
        """All that clients have sent."""
        self.swallows_answers = False
        self.seconds_a_byte = 0
        self.silent = False
        """A connection that speaks meanwhile stays open, and never carries anything again."""
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.die()

    def die(self):
        for end in [self._listener, *self._sockets]:
            _hang_up(end)

    def forget_connections(self):
        """As a router can: those that are open carry nothing more, but new ones work."""
        self._dead_ends |= self._sockets

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    client.close()
                    continue
                self._sockets |= {client, server}
                for ends in ((client, server, False), (server, client, True)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, answers):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(4096 if self.seconds_a_byte else 65536):
                time.sleep(len(data) * self.seconds_a_byte)
                if not answers:
                    self.asked += data
                if self.silent:
                    self._dead_ends |= {source, sink}
                if not (source in self._dead_ends or (answers and self.swallows_answers)):
                    sink.sendall(data)
        if not (answers and source in self._dead_ends):
            self._sockets -= {source, sink}
            _hang_up(sink)
            _hang_up(source)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
