"""Shrinks a failing kernel by deleting lines and blocks, which cannot make it undefined: see generator.py."""

from collections.abc import Callable, Iterator

from .generator import KEEP


def depth_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def end_of(lines: list[str], start: int) -> int:
    """The index past the statement or definition that starts here."""
    end = start
    while lines[end].endswith("{"):
        end = next(i for i in range(end + 1, len(lines)) if depth_of(lines[i]) <= depth_of(lines[start]))
    return end + 1


def smaller_forms(lines: list[str], start: int) -> Iterator[list[str]]:
    """Without the statement that starts here, and then without only the condition or loop around its body."""
    if lines[start].lstrip().startswith("}") or lines[start].endswith(KEEP):
        return
    end = end_of(lines, start)
    yield lines[:start] + lines[end:]
    body = lines[start + 1:end - 1]
    if lines[start].lstrip().startswith(("if", "for", "while", "do")) and body:
        yield lines[:start] + [line[4:] for line in body if depth_of(line) > depth_of(lines[start])] + lines[end:]


def reduce(lines: list[str], still_fails: Callable[[list[str]], bool]) -> list[str]:
    """still_fails must say no to what does not compile."""
    tried: set[tuple[str, ...]] = set()
    progress = True
    while progress:
        progress = False
        # Outer statements first, since they take most with them; of those the last, since nothing needs it.
        for depth in sorted({depth_of(line) for line in lines}):
            for start in reversed(range(len(lines))):
                if start >= len(lines) or depth_of(lines[start]) != depth:
                    continue
                for smaller in smaller_forms(lines, start):
                    if tuple(smaller) not in tried and still_fails(smaller):
                        lines, progress = smaller, True
                        break
                    tried.add(tuple(smaller))
    return lines
