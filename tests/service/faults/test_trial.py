import pytest

from tests.service.faults.cluster import Cluster
from tests.service.faults.trial import Trial


@pytest.fixture(params=["sqlite", "postgres"])
def cluster(request):
    with Cluster(request.param, may_set_clock=True) as running:
        yield running


async def test_the_service_keeps_its_promises_through_every_kind_of_fault(cluster):
    trial = Trial(cluster, seed=1)
    counts = await trial.run(faults=len(trial.kinds), tables=3)
    assert [counts[kind.__name__] for kind in trial.kinds] == [1] * len(trial.kinds)
    exercised = ("retries", "by_stream", "by_unary_call", "timeouts", "games_through_an_outage")
    assert min(counts[name] for name in exercised) > 0
