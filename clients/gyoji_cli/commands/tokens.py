"""`add`, `revoke` and `list`, for judges' tokens and for hosts' keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gyoji.store.v1.store_pb2 import Role
from gyoji_cli.store_options import DatabaseUrl, DataFolder, default_data, founded_store
from gyoji_domain.engine.errors import BadInput

if TYPE_CHECKING:
    from gyoji_service.store.keys import Keys
    from gyoji_service.store.registry import Registry

Holder = Annotated[str, typer.Argument(help="Whose it is.")]
ForHost = Annotated[
    str | None,
    typer.Option(
        "--for-host", metavar="NAME", help="Appoint the judge for this host's games only."
    ),
]


@contextmanager
def registry_and_keys(
    data: Path | None, db: str | None, *, create: bool = False
) -> Iterator[tuple["Registry", "Keys"]]:
    from gyoji_service.store.keys import Keys

    with founded_store(data, db, create=create) as store:
        yield store.registry, Keys(data or default_data(), store)


def _grant(role: Role.ValueType, name: str, host: str, data: Path | None, db: str | None) -> None:
    with registry_and_keys(data, db, create=True) as (registry, _):
        print(registry.grant(role, name, host))


def _add_judge(
    name: Holder, host: ForHost = None, data: DataFolder = None, db: DatabaseUrl = None
) -> None:
    if host == "":
        raise BadInput("--for-host takes the name of a host key.")
    _grant(Role.ROLE_JUDGE, name, host or "", data, db)


def token_commands(role: Role.ValueType, thing: str) -> typer.Typer:
    app = typer.Typer()

    def add(name: Holder, data: DataFolder = None, db: DatabaseUrl = None) -> None:
        _grant(role, name, "", data, db)

    app.command("add", help=f"Make a {thing} and print it, this once.")(
        _add_judge if role == Role.ROLE_JUDGE else add
    )

    @app.command(help=f"Withdraw a {thing}, at once and on every node.")
    def revoke(name: str, data: DataFolder = None, db: DatabaseUrl = None) -> None:
        with registry_and_keys(data, db) as (registry, _):
            registry.revoke(role, name)
        print(f"The {thing} of {name} no longer works.")

    @app.command("list", help=f"Name everyone who has a {thing}.")
    def names(data: DataFolder = None, db: DatabaseUrl = None) -> None:
        with registry_and_keys(data, db) as (registry, _):
            grants = [grant for grant in registry.grants.values() if grant.role == role]
            for grant in sorted(grants, key=lambda grant: grant.name):
                print(f"{grant.name} (for {grant.host})" if grant.host else grant.name)

    return app


judge_tokens = token_commands(Role.ROLE_JUDGE, "judge's token")
