"""What a step of version 2 would have kept of the bestiary and the party, told from its events."""

from typing import Any

from msgspec.structs import replace

from encounters.commands.sources import Entrant, Party, as_json
from encounters.core.mechanics.sightings import stem_of
from encounters.core.model.events import Changed, Joined
from encounters.core.model.fields import plain
from encounters.core.play.history import Step


def read_by(step: Step, verb: str, name: str) -> dict[str, Any]:
    joined = [event.combatant for event in step.events if isinstance(event, Joined)]
    if verb == "party":
        names = (e.values.get("party_name") for e in step.events if isinstance(e, Changed))
        party = Party(next(filter(None, names), ""), [Entrant(as_json(who)) for who in joined])
        return {f"party {name}": plain(party)}
    if verb == "add" and joined:
        model = joined[0]
        own = model.name if model.side == "heroes" and not joined[1:] else model.entry
        return {f"model {name}": as_json(replace(model, name=own or stem_of(model.name)))}
    return {}
