"""Reading what people type and save: any common encoding, YAML as protobuf, near misses."""

from gyoji_domain.parsing.document import Document
from gyoji_domain.parsing.faults import Faults, noting, quote
from gyoji_domain.parsing.messages import read_document, read_message
from gyoji_domain.parsing.near_miss import closest, fold
from gyoji_domain.parsing.text import MAX_SIZE, decode
from gyoji_domain.parsing.writing import write_message

__all__ = [
    "MAX_SIZE",
    "Document",
    "Faults",
    "closest",
    "decode",
    "fold",
    "noting",
    "quote",
    "read_document",
    "read_message",
    "write_message",
]
