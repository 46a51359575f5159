"""One measured figure beside its peer's, as a row of a Markdown table."""

from typing import NamedTuple

HEADER = "| What | Input | Ours | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|---|"


class Row(NamedTuple):
    """With a peer, `target` is the least peer / ours. Without one, it is a limit on ours."""

    what: str
    input: str
    ours: float
    peer_name: str | None = None
    peer: float | None = None
    unit: str = "ms"
    target: float | None = None
    at_least: bool = False  # for a limit that is a floor, such as pictures a second

    @property
    def met(self) -> bool | None:
        if self.target is None:
            return None
        if self.peer is not None:
            return self.peer / self.ours >= self.target
        return self.ours >= self.target if self.at_least else self.ours <= self.target

    def __str__(self) -> str:
        peer = ratio = target = ""
        if self.peer is not None:
            peer = f"{self.peer_name} {self._shown(self.peer)}"
            ratio = f"{self.peer / self.ours:.1f}x"
        if self.target is not None:
            limit = f"{'at least' if self.at_least else 'at most'} {self._shown(self.target)}"
            target = limit if self.peer is None else f"{self.target:g}x"
        met = {True: "yes", False: "**no**", None: ""}[self.met]
        cells = [self.what, self.input, self._shown(self.ours), peer, ratio, target, met]
        return f"| {' | '.join(cells)} |"

    def _shown(self, figure: float) -> str:
        return f"{figure:,.0f} {self.unit}" if figure >= 100 else f"{figure:.3g} {self.unit}"
