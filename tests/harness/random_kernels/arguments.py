"""The buffers that a seed's kernel is launched with, on which the generator and the reference must agree.

Each work-item has a slice of `data`. Some kernels have two more pointer parameters, EXTRAS. Then every buffer has FRONT
bytes before its slices, and an alias starts within those, so that a work-item reaches the same slice through any."""

from dataclasses import dataclass

from .expressions import POOL_SIZE, Dice

GROUP_SIZE = 4
ITEMS = 8
EXTRAS = ("first", "second")
ALIAS_OFFSETS = (0, 0, 256, 256)  # SwiftShader's views start at multiples of 256
FRONT = max(ALIAS_OFFSETS)
LINK_SIZE = 16  # the most bytes of a work-item's entry in `links`


@dataclass(frozen=True)
class Binding:
    """What a pointer parameter is given."""

    name: str
    owner: str | None  # the parameter whose buffer it is, which may be itself; None for a null pointer
    offset: int = 0


@dataclass(frozen=True)
class Arguments:
    extras: tuple[Binding, ...] = ()
    linked: bool = False  # an earlier launch leaves pointers in the parameter `links`

    @property
    def bindings(self) -> tuple[Binding, ...]:
        return Binding("data", "data"), *self.extras

    @property
    def front(self) -> int:
        return FRONT if self.extras else 0

    @property
    def buffer_size(self) -> int:
        return self.front + ITEMS * POOL_SIZE


def choose_arguments(dice: Dice) -> Arguments:
    """These are the first choices that are made with a seed's dice."""
    if not dice.features & {"aliases", "nulls", "links"}:
        return Arguments()
    extras: list[Binding] = []
    for name in EXTRAS:
        owner = dice.choice(["data", *(extra.name for extra in extras if extra.owner == extra.name)])
        extras.append(dice.weighted([(1, "", Binding(name, name)), (2, "nulls", Binding(name, None)),
                                     (3, "aliases", Binding(name, owner, dice.choice(ALIAS_OFFSETS)))]))
    return Arguments(tuple(extras), "links" in dice.features)


def arguments_of(seed: int) -> Arguments:
    return choose_arguments(Dice(seed))
