"""What a change to the board would be worth to the side of whoever is acting."""

from typing import NamedTuple

from powerpatch.base.values import derived
from powerpatch.simulation.tactics.board import standing_on
from powerpatch.simulation.tactics.choices import BoardView, Duty
from powerpatch.simulation.tactics.errands import Errand, HoldOut, Hunt
from powerpatch.simulation.tactics.estimate import Piece, WinEstimator, estimator_for

_MOST_HEEDED = 10  # on each side: in a crowd, the nearest
_HASTE = 2  # the turns that a side gives itself to stop someone who has the loot

Board = dict[str, Piece]  # those who stand, and any prey


class Weighed(NamedTuple):
    board: Board
    chance: float


class Scales:
    """Set for a brawl, or for the errand of hunting or holding out, with so many turns left."""

    def __init__(self, view: BoardView, errand: Errand | None, turns: float) -> None:
        self.view, self.why = view, errand.why if errand else None
        self.prey = errand.prey[:_MOST_HEEDED] if isinstance(errand, Hunt) else []
        self.chases_loot = self.why is Duty.CHASES_THE_LOOT
        self.holds_out = isinstance(errand, HoldOut)
        if isinstance(errand, HoldOut):
            turns = errand.left
        elif self.chases_loot:
            turns = min(turns, _HASTE)
        self._turns = turns
        self._friends, self._enemies = self._heeded(view.friends), self._heeded(view.foes)
        self.foes = list(dict.fromkeys((*self.prey, *self._enemies)))
        self._keepers = {keeper for one in view.figures.values() for keeper in one.keepers}
        self._keepers.update(laid.source for laid in view.ground.terrain if laid.kept_up)
        self.is_keeping = view.who in self._keepers

    @derived
    def estimator(self) -> WinEstimator:
        figures, teams = self.view.figures, (self._friends, self._enemies, self.prey)
        bare = [tuple([figures[id].sketch.bare for id in ids]) for ids in teams]
        return estimator_for(*bare, self._turns, self.holds_out)

    @derived
    def now(self) -> Weighed:
        return self._weighed({id: self.piece(id) for id in (*self._friends, *self.foes)})

    def gain(self, board: Board, start: Weighed) -> float:
        return self.estimator.chance(board.values()) - start.chance

    def piece(self, id: str) -> Piece:
        view, one = self.view, self.view.figures[id]
        is_bare_ground = not view.ground.terrain
        sketch = one.sketch if is_bare_ground else standing_on(view.ground, one.zone, one.sketch)
        return Piece(sketch, one.side == view.side, id in self._keepers, id in self.prey)

    def without(self, board: Board, fallen: str) -> Board:
        """Its summons leave with it, and its thralls go back to their own side."""
        board = dict(board)
        board.pop(fallen, None)
        for id in self._servants.get(fallen, ()):
            self._free(board, id)
        return board

    def is_better_off_without(self, foe: str) -> bool:
        """For a turn or two, in which nobody could attack it."""
        view = self.view
        clocks = (active.countdown for active in view.clocks)
        has_time = any(c.wins == view.side or c.loses not in ("", view.side) for c in clocks)
        has_others_to_fight = foe not in self.prey and view.foes != [foe]
        return has_others_to_fight or has_time or self.holds_out or self.chases_loot

    def caught_with(self, id: str, most: int) -> int:
        """In an area."""
        figures = self.view.figures
        place = (figures[id].side, figures[id].zone)
        near = sum(one.stands and (one.side, one.zone) == place for one in figures.values())
        return max(min(near, most), 1)

    @derived
    def let_go(self) -> Weighed:
        """Once the actor has dropped all that it keeps up, as anything hostile makes it."""
        if not self.is_keeping:
            return self.now
        view, who, board = self.view, self.view.who, dict(self.now.board)
        zones = {laid.zone for laid in view.ground.terrain if laid.kept_up and laid.source == who}
        for id, piece in self.now.board.items():
            one = view.figures[id]
            if who in one.keepers or one.zone in zones:
                board[id] = piece._replace(sketch=piece.sketch.released)
            if who in one.keepers and one.master == who:
                self._free(board, id)
        board[who] = board[who]._replace(keeping=False)
        return self._weighed(board)

    @property
    def gain_by_letting_go(self) -> float:
        return self.let_go.chance - self.now.chance

    def _weighed(self, board: Board) -> Weighed:
        return Weighed(board, self.estimator.chance(board.values()))

    def _heeded(self, ids: list[str]) -> list[str]:
        if len(ids) <= _MOST_HEEDED:
            return ids
        who, figures, here = self.view.who, self.view.figures, self.view.me.zone
        ranked = sorted(ids, key=lambda id: (id != who) + (figures[id].zone != here))
        return ranked[:_MOST_HEEDED]

    def _free(self, board: Board, id: str) -> None:
        piece, own_side = board.pop(id, None), self.view.figures[id].own_side
        if piece and own_side:
            board[id] = piece._replace(is_ours=own_side == self.view.side)

    @derived
    def _servants(self) -> dict[str, list[str]]:
        servants: dict[str, list[str]] = {}
        for id in self.now.board:
            if master := self.view.figures[id].master:
                servants.setdefault(master, []).append(id)
        return servants


def with_changed(board: Board, id: str, **changes: object) -> Board:
    return board | {id: board[id]._replace(**changes)}  # type: ignore[arg-type]
