"""Editing a pack as the editors do."""

import copy


def holder(draft, path):
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    for part in parents:
        draft = draft[part]
    return draft, last


def edit(client, pack_id, changes, base=None):
    """Save changes, given by dotted path, to the draft `base`, or else to the pack as it is. `...` removes."""
    base = base or client.api(f"packs/{pack_id}")["draft"]
    draft = copy.deepcopy(base)
    for path, value in changes.items():
        inside, last = holder(draft, path)
        if value is ...:
            del inside[last]
        elif isinstance(inside, list):
            inside[last : last + 1] = [value]
        else:
            inside[last] = value
    return client.api(f"packs/{pack_id}/merge", {"base": base, "draft": draft})
