"""One picture of the table, as one seat sees it. `js/table/types.js` describes the same shapes."""

from typing import Literal, NamedTuple, TypedDict

from cribwidget.pictures.score import Tally

Place = Literal["hand", "theirs", "pile", "spent", "crib", "show", "starter", "cut"]
Beat = Literal["cut", "deal", "card", "score", "say", "count", "rest", "end"]

# Where the table can wait for its player, in the order that they can follow one move.
# At "pone-cards" the pone's hand is laid out, and at "pone" it has been counted.
PAUSES = ("go", "pone-cards", "pone", "dealer-cards", "dealer", "crib-cards", "crib", "result")
BEFORE_COUNTING = frozenset(pause for pause in PAUSES if pause.endswith("-cards"))


class Placed(TypedDict):
    """A card on the table. It keeps its `id` as it moves; face down, it has no `card`."""

    id: str
    card: str | None
    place: Place
    seat: int | None


class Callout(TypedDict):
    seat: int
    text: str
    points: int


class Panel(TypedDict):
    title: str
    n: int  # the scene in which it was scored
    tally: Tally


class LogEntry(TypedDict):
    seat: int | None
    text: str
    points: int


class Result(TypedDict):
    winner: int | None
    headline: str
    detail: str
    sources: dict[str, list[int]]


class Scene(TypedDict):
    """`n` counts scenes through the match, and `beat` says what kind of moment this is."""

    n: int
    beat: Beat
    phase: str
    deal: int
    dealer: int | None
    scores: list[int]
    behind: list[int]  # where each seat's back peg stands
    count: int | None
    cards: list[Placed]
    line: str
    callout: Callout | None
    panel: Panel | None
    logged: int  # how much of this deal's log has happened
    result: Result | None


class Cursor(NamedTuple):
    """How far a seat has watched: the deal, the moves made in the game, and the pause, if any.

    It is never an index into events or scenes, so that a later version may add either.
    """

    deal: int
    move: int
    pause: str | None

    @property
    def order(self) -> tuple[int, int, int]:
        return self.deal, self.move, PAUSES.index(self.pause) if self.pause else len(PAUSES)


class Frame(NamedTuple):
    scene: Scene
    cursor: Cursor
    own_move: bool
