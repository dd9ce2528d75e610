"""The rules of the games and the proof of them: no network, database, clock or randomness."""

from importlib import metadata
from importlib.util import find_spec

# The SDK's distribution puts its protos where ours are, so it can replace them or take them away.
_REINSTALL = "install Gyoji again with `--force-reinstall`. It includes the SDK."
_versions = {
    name: found.version
    for name in ("gyoji", "gyoji-client")
    for found in [*metadata.distributions(name=name)][:1]
}
if len(set(_versions.values())) > 1:
    raise ImportError(
        f"Gyoji {_versions['gyoji']} cannot run beside gyoji-client {_versions['gyoji-client']}."
        f" Run `pip uninstall gyoji-client`, and {_REINSTALL}",
        name=__name__,
    )
if not getattr(find_spec("gyoji"), "origin", None):
    raise ImportError(
        f"Gyoji's protos are missing, as after gyoji-client is uninstalled, so {_REINSTALL}",
        name=__name__,
    )
