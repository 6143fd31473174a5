import pytest

from tests.support.staff import Staff


@pytest.fixture
def root(db):
    return Staff()
