import pytest
from django.core.exceptions import ValidationError

from players.words import validate_words
from tests.support.api import Caller, guest


@pytest.fixture(autouse=True)
def listed(settings):
    settings.UNO13_BANNED_WORDS = ["rat", "muļķ*", "go away", "*"]


@pytest.mark.parametrize(
    "text",
    ["RAT!", "big_rat99", "BigRat", "r\u200bat", "r\u0430t", "ｒａｔ", "Tu mulkis", "MUĻĶE", "go\n away"],
)
def test_a_listed_word_is_found_however_it_is_written(text):
    with pytest.raises(ValidationError, match="is not allowed"):
        validate_words(text)


@pytest.mark.parametrize("text", ["Congratulations", "rather", "apmuļķot", "go", ""])
def test_a_word_that_only_holds_one_passes(text):
    assert validate_words(text) is None


@pytest.mark.django_db
def test_the_list_applies_to_names_and_messages():
    anna = guest()
    match_id = anna.create()["id"]
    refusals = {
        "username": Caller().post("/players", {"username": "rat_1", "password": "four red sevens"}, 400),
        "display_name": anna.call("PATCH", "/me", {"display_name": "A rat"}, expect=400),
        "name": anna.post("/matches", {"name": "Rat race"}, 400),
        "text": anna.post(f"/matches/{match_id}/messages", {"text": "You rat"}, 400),
    }
    for field, refusal in refusals.items():
        assert refusal["errors"] == {field: ["The word “rat” is not allowed on this server."]}
