import pytest

from tests.contract.cast import TRIO, Fight
from tests.web.viewers import Served


@pytest.fixture
def ford(home):
    return Fight(home, "dsa", "ford").run(f"{TRIO}start")


@pytest.fixture
def serve():
    started = []

    def start(*arguments):
        started.append(Served(*arguments))
        return started[-1]

    yield start
    said = [server.stop() for server in started]
    assert not any("Traceback" in text or "bug" in text for text in said), said
