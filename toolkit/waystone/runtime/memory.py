"""Watching the memory of a library that cannot be told a limit."""


class MemoryWatch:
    """Whether this process has grown by more than `allowed` bytes. Once it has, that stays so."""

    def __init__(self, allowed: int) -> None:
        import psutil

        self._process = psutil.Process()
        self._most = self._resident() + allowed
        self.was_exceeded = False

    def _resident(self) -> int:
        return self._process.memory_info().rss

    def is_exceeded(self) -> bool:
        self.was_exceeded = self.was_exceeded or self._resident() > self._most
        return self.was_exceeded
