"""The saved games guard only what they hold, so between them they must hold everything."""

from gyoji.api.v1.record_pb2 import Commit
from gyoji_domain.audit.record_file import read_record
from gyoji_domain.engine.reflection import parts
from tests.released.record_schema import BASELINES, reached, released_pool
from tests.released.saved import Saved


def test_every_released_kind_of_action_command_event_and_remedy_is_in_a_saved_game():
    commit = released_pool(max(BASELINES)).FindMessageTypeByName(Commit.DESCRIPTOR.full_name)
    oneofs = [oneof for message in reached([commit]) for oneof in message.oneofs]
    kinds = {field.full_name for oneof in oneofs if len(oneof.fields) > 1 for field in oneof.fields}
    held = set()
    for saved in (Saved(f"format-{format}") for format in BASELINES):
        for name in saved.manifest["games"]:
            for link in read_record(saved.record(name)).record.links:
                for part in parts(Commit.FromString(link.commit)):
                    held |= {field.full_name for field, _ in part.ListFields()}
    assert sorted(kinds - held) == []
