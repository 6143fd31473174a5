import re

from babel.messages import mofile

from tests.support import catalogue

UPDATE = "run: python -m tests.support.catalogue"


def translations(messages):
    return {catalogue.forms(message.id): catalogue.forms(message.string) for message in messages if message.id}


def placeholders(text):
    return sorted(re.findall(r"%\(\w+\)\w|%\w|\{\w*\}", text))


def test_every_marked_message_is_translated_and_no_other():
    assert set(translations(catalogue.read())) == set(map(catalogue.forms, catalogue.marked_messages())), UPDATE
    assert catalogue.untranslated(catalogue.read()) == []


def test_translations_keep_their_placeholders():
    for english, latvian in translations(catalogue.read()).items():
        assert [placeholders(form) for form in latvian] == [placeholders(english[-1])] * len(latvian), english


def test_the_compiled_catalogue_is_up_to_date():
    with catalogue.COMPILED.open("rb") as file:
        assert translations(mofile.read_mo(file)) == translations(catalogue.read()), UPDATE
