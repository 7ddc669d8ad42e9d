"""A slow and obvious way to find moves, independent of the product's."""

from parlour.fields.board import cell_name


def paths_of_four(board):
    colours = {(x, y): c for x, column in enumerate(board.columns) for y, c in enumerate(column)}
    paths = [[cell] for cell, colour in colours.items() if colour != "."]
    for _ in range(3):
        paths = [
            [*path, step]
            for path in paths
            for x, y in path[-1:]
            for step in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            if step not in path and colours.get(step) == colours[x, y]
        ]
    return [[cell_name(cell) for cell in path] for path in paths]


def paths_to_a_dead_end(board):
    """Always taking the first four cells that come to hand strands some."""
    played = []
    while paths := paths_of_four(board):
        played.append(paths[0])
        board = board.remove(paths[0])
    assert board.left
    return played
