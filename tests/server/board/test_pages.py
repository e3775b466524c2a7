"""What needs no browser: languages, headers, addresses and uploads."""

import re
import zlib
from base64 import urlsafe_b64encode
from html import unescape
from urllib.parse import urlencode

import pytest

from manille.catalogues import LANGUAGES, sentence
from manille.game.rules import SWITCHES
from manille_service.render.names import GAMES, HOUSE_RULES
from manille_service.render.words import words_in
from tests import stored_values_4
from tests.examples import DEAL, ENDING, HAND, VARIANTS, first_deals, played_out, written
from tests.processes import fetch

PLAYED = played_out(0)
TRICKS = {"trump": PLAYED.trump}


def fault(response):
    assert response.status == 400
    return unescape(re.search(r'class="fault".*?>(.*?)</p>', response.data.decode())[1])


def test_the_form_offers_every_game_and_every_switch_but_three_numbers():
    assert sorted(GAMES) == sorted(VARIANTS)
    assert SWITCHES.keys() - HOUSE_RULES.keys() == {"card_points", "max_multiplier", "target"}


@pytest.mark.parametrize(
    ("path", "keys", "text"),
    [
        ("/", {"deal": DEAL[:-3]}, "palos"),
        ("/", {"deal": DEAL.replace("K.T", ".T")}, "mismo número de cartas: Norte 7"),
        ("/", {"deal": DEAL.replace("K.T", "A.T")}, "Norte y Oeste tienen la misma carta"),
        ("/", {"deal": DEAL.replace("K.T", "V.T")}, "es ambiguo"),
        ("/", {"deal": DEAL.replace("K.T", "Z.T")}, "No se puede leer"),
        ("/", {"deal": DEAL, "trump": "NT"}, "no se juega sin triunfo"),
        ("/", {"deal": DEAL, "trump": "oros"}, "no tiene oros"),
        ("/", {"deal": DEAL, "play": "CA"}, "Elige el triunfo"),
        ("/", {"deal": DEAL, "trump": "H", "doubles": "1.5"}, "número entero"),
        ("/", {"deal": DEAL, "trump": "H", "play": "SA"}, "no tiene esta carta: as de picas"),
        ("/", {"deal": DEAL, "trump": "H", "play": "CJ C8"}, "Este debe ganar la baza"),
        ("/", {"deal": DEAL, "names": "a"}, "cuatro nombres"),
        ("/review", TRICKS | {"play": written(PLAYED.played[1:])}, "Falta una carta"),
        ("/review", TRICKS | {"play": written(PLAYED.played[:9])}, "faltan 23"),
        ("/review", TRICKS | {"play": written(PLAYED.played[:1] * 2)}, "que Norte jugó"),
        ("/hint", {"hand": "SK"}, "Hay 1 carta:"),
        ("/hint", {"hand": HAND, "trump": "H", "play": "CA CT C7 HK"}, "Juega Oeste, pero"),
        ("/", {"sent": "true"}, "Escribe las cartas"),
        ("/hint", {"hand": HAND, "trump": "H", "seat": "E"}, "Este"),
        ("/", {"deal": DEAL, "trump": "H", "turned": "HK"}, "Manille (60 puntos)"),
        ("/practise", {"seed": -1}, "número entero de 0"),
    ],
)
def test_common_errors_are_in_the_browsers_language(server, path, keys, text):
    response = fetch(
        server,
        f"{path}?{urlencode(keys)}&wait=1",
        None,
        {"Accept-Language": "de,es-MX;q=0.8,en;q=0.5"},
    )
    assert text in fault(response)
    assert 'lang="en">(' not in fault(response)


def test_a_rare_error_is_translated_too(server):
    said = fault(fetch(server, "/?deal=x&variant=manile&language=fr"))
    assert said == "Le jeu 'manile' n'existe pas : vouliez-vous dire manille ?"


def test_headers_and_files(server):
    for path in ("/", "/?deal=x", "/nowhere", "/static/board.js", "/faces/nl.svg"):
        policy = fetch(server, path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert fetch(server, "/static/..%2Fboard.py").status == 404


def upload(server, content, length=None):
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    if length:
        headers["Content-Length"] = str(length)
    response = fetch(server, "/open", head + content + b"\r\n--b--\r\n", headers)
    return fetch(server, response.headers["Location"][1:]) if response.status == 303 else response


def test_uploads(server):
    assert "larger than 64 MiB" in fault(upload(server, b"", length=70 << 20))
    assert "at most 100 deals" in fault(upload(server, f"{DEAL}\n".encode() * 101))
    assert "Choose a file" in fault(upload(server, b""))
    assert "no records" in fault(upload(server, b"\n"))
    assert "Row 3: " in upload(server, b"points\n30\n61\n").data.decode()
    two = "\n".join(map(str, first_deals(count=2)))
    assert upload(server, two.encode()).data.count(b'href="./?deal=') == 2


def test_an_uploads_warnings_are_shown_as_text(server):
    page = upload(server, b"<b>Club</b>\npoints\n30\n").data.decode()
    assert "above the header: &#39;&lt;b&gt;Club&lt;/b&gt;&#39;" in page
    assert 'href="./match?' in page
    sheet = "/match?variant=manillen&language=nl&wait=1&row=trump%3DH%26points%3D60"
    assert "heeft één ploeg alle punten" in fetch(server, sheet).data.decode()
    assert "alle punten" not in fetch(server, f"{sheet}%26all_tricks%3DFalse").data.decode()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", ["/", "/hint", "/practise", "/puzzle", "/file"])
def test_every_value_of_every_list_is_understood(server, path, language):
    """A value may not fit the rest of the form, but it is never one that cannot be read."""
    content = urlsafe_b64encode(zlib.compress(b"Troef;Punten\nharten;44\n")).decode()
    rest = {
        "/": {"deal": ENDING, "trump": "spades"},
        "/hint": {"hand": HAND, "level": "quick"},
        "/practise": {"seed": 1, "level": "quick"},
        "/puzzle": {"grade": "easy"},
        "/file": {"content": content},
    }[path]
    form = fetch(server, f"{path}?language={language}&content={content}").data.decode()
    lists = re.findall(r'<select[^>]* name="(\w+)".*?>(.*?)</select>', form, re.S)
    values = [
        (name, each)
        for name, items in lists
        for each in re.findall('value="(.+?)"', items.replace('value=""', ""))
    ]
    assert len(values) > 40
    letters = {"lang": words_in(language).lang}
    unreadable = [
        re.sub(r"\\{.*?\\}", ".*", re.escape(sentence("message", name, language))[1:])
        for name in (
            "not_a_seat",
            "not_a_suit",
            "not_a_choice",
            "not_a_flag",
            "east_or_west",
            "unknown_variant",
        )
    ]
    for name, value in values:
        keys = letters | rest | {name: value, "language": language, "wait": 1}
        response = fetch(server, f"{path.replace('puzzle', 'puzzle/new')}?{urlencode(keys)}")
        assert response.status in (200, 303, 400), (name, value)
        if response.status == 400:
            assert not re.search("|".join(unreadable), fault(response)), (name, value)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("variant", "trump"), [("manillen", "H"), ("manillen", ""), ("malilla", "O")]
)
def test_every_why_not_of_a_hint_means_its_choice_in_any_language(server, language, variant, trump):
    words, hand = words_in(language), first_deals(variant, 1)[0].hands[0]
    keys = {"hand": " ".join(map(words.short, hand)), "variant": variant, "level": "quick"}
    keys |= {"lang": words.lang, "language": f"{language}_XX", "wait": 1}
    keys |= {"trump": {"H": "hearts", "O": "oros"}[trump]} if trump else {}
    page = fetch(server, f"/hint?{urlencode(keys)}").data.decode()
    buttons = re.search(r'(?s)class="why-not".*?</p>', page)[0]
    links = [unescape(each) for each in re.findall(r'href="\./(.*?)"', buttons)]
    pages = [fetch(server, f"/{each}&wait=1") for each in links]
    assert f'lang="{language}"' in page and {each.status for each in pages} == {200}
    assert len({each.data for each in pages}) == len(links) > 3


def test_no_setting_is_in_force_while_it_is_hidden(server):
    keys = {"after_tie": "true", "ties": "2", "tricks": "1-1", "led": "S", "start": "5-9"}
    for key, value in keys.items():
        page = fetch(server, f"/?edit=true&{key}={value}").data.decode()
        assert re.findall(r'type="hidden" name="(\w+)"', page) == ["sent"]
        assert re.search(rf'<details open>\s*<summary>More.*name="{key}"', page, re.S)


def test_a_saved_game_opens_as_its_match(server):
    game = stored_values_4.games()["own-deals"]
    sent = upload(server, game.save().encode())
    address = unescape(re.search(r'href="\.(/match\?[^"]*)"', sent.data.decode())[1])
    page = fetch(server, f"{address}&wait=1").data.decode()
    assert re.search(r">\s*{}-{}\s*<".format(*game.sheet.total), page)
    later = game.save().replace('"format_version": 1', '"format_version": 2')
    assert "later release" in fault(upload(server, later.encode()))
