"""What a fleet must do, however it was deployed. `servers` has each one's admin address by the
address that players should be sent to."""
import json

from container import get

WORLDS = {"wilds-1", "wilds-2", "wilds-3", "manor", "outpost"}


def read(path, token, admin):
    """None unless there is a good answer."""
    try:
        status, body = get(path, token, admin)
    except OSError:
        return None
    return json.loads(body) if status == 200 else None


def is_formed(servers, token):
    """Every server knows the rest, has a world, and can pass a request on to each world's holder."""
    for admin in servers.values():
        processes = (read("/api/fleet", token, admin) or {}).get("processes", [])
        held = [process["worlds"] for process in processes]
        if ({process["address"] for process in processes} != servers.keys() or not all(held) or
                sorted(sum(held, [])) != sorted(WORLDS) or
                not all(read(f"/api/worlds/{world}/corpses", token, admin) is not None for world in WORLDS)):
            return False
    return True


def count_players(servers, token):
    """On each server, as the first one has it."""
    fleet = read("/api/fleet", token, next(iter(servers.values()))) or {}
    return [process["players"] for process in fleet.get("processes", [])]
