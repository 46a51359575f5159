"""A loopback relay that makes a local server feel far away."""

import asyncio
import threading
from contextlib import contextmanager, suppress


@contextmanager
def slow_link(port, round_trip):
    """Yield a port that leads to `port`, with half the round trip (in seconds) added each way."""
    loop = asyncio.new_event_loop()

    async def carry(reader, writer):
        queue = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - loop.time())
                if not data:
                    return writer.close()
                writer.write(data)

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(2**16):
                queue.put_nowait((loop.time() + round_trip / 2, data))
        queue.put_nowait((0, b""))
        await delivery

    async def connect(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(listening, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
