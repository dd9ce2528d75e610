"""`gyoji key`: hosts' keys, and the key that the server signs with."""

from gyoji_cli.commands.tokens import host_keys as app
from gyoji_cli.store_options import DatabaseUrl, DataFolder, founded_store


@app.command()
def show(data: DataFolder = None, db: DatabaseUrl = None) -> None:
    """Print the public signing key, which `gyoji verify --server-key` takes."""
    with founded_store(data, db) as store:
        print(store.keys().signer.public_key)


@app.command()
def rotate(data: DataFolder = None, db: DatabaseUrl = None) -> None:
    """Hand over to a new signing key, and print it. Old records and receipts still verify."""
    with founded_store(data, db) as store:
        (keys := store.keys()).rotate()
        print(keys.signer.public_key)
