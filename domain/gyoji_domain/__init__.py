"""The rules of the games and the proof of them: no network, database, clock or randomness."""

from importlib import metadata

# Where the SDK is installed too, its protos are the ones that are imported.
_versions = {
    name: found.version
    for name in ("gyoji", "gyoji-client")
    for found in [*metadata.distributions(name=name)][:1]
}
if len(set(_versions.values())) > 1:
    raise ImportError(
        f"Gyoji {_versions['gyoji']} cannot run beside gyoji-client {_versions['gyoji-client']}."
        " Run `pip uninstall gyoji-client`: the full package has the SDK too.",
        name=__name__,
    )
