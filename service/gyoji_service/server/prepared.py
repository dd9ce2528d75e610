"""A response that is encoded already, so that sending it need not parse it first."""

from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from google.protobuf.message import Message

M = TypeVar("M", bound=Message)


@dataclass(slots=True)
class Prepared(Generic[M]):
    data: bytes

    def SerializeToString(self) -> bytes:
        return self.data


Reply: TypeAlias = M | Prepared[M]
