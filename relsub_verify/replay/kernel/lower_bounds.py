"""The comparisons that say only how small a typing cannot be, and so hold with no bound."""

import ast

# For `size OP n`: what to add to n for the least size meant, and whether OP affirms that size.
_MEANINGS: dict[type, tuple[int, bool]] = {
    ast.GtE: (0, True),
    ast.Gt: (1, True),
    ast.Lt: (0, False),
    ast.LtE: (1, False),
}


def lower_bound_in(node: ast.Compare) -> tuple[ast.Call, ast.expr, int, bool] | None:
    """In `size(least_typing(L)) >= n` and its like: the inner call, n, and the meaning."""
    if len(node.ops) > 1 or type(node.ops[0]) not in _MEANINGS:
        return None
    excess, holds = _MEANINGS[type(node.ops[0])]
    left, right = node.left, node.comparators[0]
    for side, other, meaning in (
        (left, right, (excess, holds)),
        (right, left, (1 - excess, not holds)),
    ):
        match side:
            case ast.Call(ast.Name("size"), [ast.Call(ast.Name("least_typing"), [_]) as call], []):
                return call, other, *meaning
    return None
