"""A loopback relay in front of PostgreSQL that can fall silent, as a split network does."""

import asyncio
import signal
import socket
import sys

from tests.support.services import Service


class Relay(Service):
    """A process of its own, so that no query waits for the crowd's threads. `freeze` holds all bytes back."""

    def __init__(self, target_port):
        super().__init__()
        self._target_port = target_port

    def start(self):
        program = f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import serve; serve(*sys.argv[1:])"
        command = [sys.executable, "-c", program, str(self.port), str(self._target_port)]
        return self._launch(command, self._answers, [OSError])

    def forget(self):
        """The connections that are open now stay open, and never carry another byte."""
        self.process.send_signal(signal.SIGUSR1)

    def _answers(self):
        socket.create_connection(("127.0.0.1", self.port), timeout=2).close()
        return True


class _End(asyncio.Protocol):
    era = 0  # rises when connections are forgotten

    def __init__(self, other=None):
        self.other, self.born_in = other, _End.era

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        if self.born_in == _End.era:
            self.other.transport.write(data)


class _ServersEnd(_End):
    def connection_lost(self, error):
        if self.born_in == _End.era:
            self.other.transport.close()


class _ClientsEnd(_End):
    def __init__(self, target_port):
        super().__init__()
        self._target_port = target_port

    def connection_made(self, transport):
        super().connection_made(transport)
        transport.pause_reading()
        self._dialling = asyncio.create_task(self._dial())

    def connection_lost(self, error):
        if self.other:  # even a forgotten one, or a long run would use up the server's connections
            self.other.transport.close()

    async def _dial(self):
        try:
            loop = asyncio.get_running_loop()
            _, self.other = await loop.create_connection(lambda: _ServersEnd(self), "127.0.0.1", self._target_port)
        except OSError:
            self.transport.close()
        else:
            self.transport.resume_reading()


def serve(port, target_port):
    def forget(number, frame):
        _End.era += 1

    async def run():
        loop = asyncio.get_running_loop()
        server = await loop.create_server(lambda: _ClientsEnd(int(target_port)), "127.0.0.1", int(port), backlog=1024)
        await server.serve_forever()

    signal.signal(signal.SIGUSR1, forget)  # not through the loop, which would pass on what is waiting first
    asyncio.run(run())
