"""What a forked server finds already loaded. It looks for installed games by itself."""

import gc
from importlib import import_module

from gyoji_cli.main import build
from gyoji_domain.animals.rules import AnimalsRules
from gyoji_domain.sheep.rules import SheepRules

build("serve")
for part in ("logs", "transport.embedded", "transport.serving"):
    import_module(f"gyoji_service.server.{part}")
import_module("gyoji_service.store.databases.postgres")
for rules in (AnimalsRules(), SheepRules()):
    rules.rule_book()
    rules.starter_decks()
gc.freeze()
