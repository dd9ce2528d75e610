"""`add`, `revoke` and `list`, for judges' tokens and for hosts' keys."""

from typing import Annotated

import typer

from gyoji.store.v1.store_pb2 import Role
from gyoji_cli.store_options import DatabaseUrl, DataFolder, founded_store
from gyoji_domain.engine.errors import BadInput

Holder = Annotated[str, typer.Argument(help="Whose it is.")]
ForHost = Annotated[
    str | None, typer.Option(metavar="NAME", help="Appoint the judge for this host's games only.")
]
host_keys, judge_tokens = typer.Typer(), typer.Typer()


@host_keys.command("add")
def add_host(name: Holder, data: DataFolder = None, db: DatabaseUrl = None) -> None:
    """Make a host key and print it, this once."""
    with founded_store(data, db, create=True) as store:
        print(store.registry.grant(Role.ROLE_HOST, name))


@judge_tokens.command("add")
def add_judge(
    name: Holder, for_host: ForHost = None, data: DataFolder = None, db: DatabaseUrl = None
) -> None:
    """Make a judge's token and print it, this once."""
    if for_host == "":
        raise BadInput("--for-host takes the name of a host key.")
    with founded_store(data, db, create=True) as store:
        print(store.registry.grant(Role.ROLE_JUDGE, name, for_host or ""))


def _add_revoke_and_list(app: typer.Typer, role: Role.ValueType, thing: str) -> None:
    @app.command(help=f"Withdraw a {thing}, at once and on every node.")
    def revoke(name: str, data: DataFolder = None, db: DatabaseUrl = None) -> None:
        with founded_store(data, db) as store:
            store.registry.revoke(role, name)
        print(f"The {thing} of {name} no longer works.")

    @app.command("list", help=f"Name everyone who has a {thing}.")
    def names(data: DataFolder = None, db: DatabaseUrl = None) -> None:
        with founded_store(data, db) as store:
            for name, grant in store.registry.holders(role).items():
                print(f"{name} (for {grant.host})" if grant.host else name)


_add_revoke_and_list(host_keys, Role.ROLE_HOST, "host key")
_add_revoke_and_list(judge_tokens, Role.ROLE_JUDGE, "judge's token")
