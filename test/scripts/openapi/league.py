"""Runs two leagues through the generated client, with keys derived as docs/reference/keys.md says. Prints what it saw as JSON."""

import base64
import hmac
import json
import sys

from tictactoe import AuthenticatedClient, Client
from tictactoe.api.games import create_game, join_game, play_move, resign
from tictactoe.api.general import (
    get_league,
    list_history,
    list_standings,
    update_league,
    update_member,
    void_result,
)
from tictactoe.models import (
    CreateRequest,
    JoinRequest,
    LeagueChange,
    MemberChange,
    MoveRequest,
)

SECRET = "a random secret of 32 characters or more"


def digest(key, text):
    return hmac.digest(key.encode(), text.encode(), "sha256")


def id_of(key, kind):
    return base64.urlsafe_b64encode(digest(key, kind)[:16]).decode().rstrip("=")


def key_for(name):
    digits = digest(inner, f"key {name}").hex()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[12:15]}-8{digits[15:18]}-{digits[18:30]}"


url = sys.argv[1]
client = Client(url, raise_on_unexpected_status=True)
inner = digest(SECRET, "").hex()
owner, host, guest = (digest(SECRET, name).hex() for name in ("account 42", "host", "guest"))
league_keys = [digest(inner, f"league {name}").hex() for name in ("office", "office in spring")]
office, spring = (id_of(key, "league") for key in league_keys)

for key in league_keys:
    update_league.sync(id_of(key, "league"), client=client, body=LeagueChange(), user_key=owner, league_key=key)


def invite(message):
    body = CreateRequest.from_dict({"opponent": "invite", "name": "host"})
    keys = {"idempotency_key": key_for(message), "user_key": host, "league_key": ",".join(league_keys)}
    return create_game.sync(client=client, body=body, **keys)


def ratings(league):
    return [standing.rating for standing in list_standings.sync(league, client=client).standings]


created = invite("message 7")
game = created.game.id
joined = join_game.sync(game, client=client, body=JoinRequest(created.invite), idempotency_key=key_for("8"), user_key=guest)
seats = [AuthenticatedClient(url, token=answer.seats[0].token) for answer in (created, joined)]
for number, seat in enumerate(seats, 1):
    play_move.sync(game, number, client=seat, body=MoveRequest(number, number))
resign.sync(game, client=seats[1])
rated = [ratings(office), ratings(spring)]

update_member.sync(office, id_of(host, "user"), client=client, body=MemberChange(banned=True), user_key=owner)
void_result.sync(spring, 1, client=client, user_key=owner)
history = list_history.sync(spring, client=client, user=id_of(guest, "user"), user_key=guest).results

seen = {
    "derived": [inner, owner, id_of(owner, "user"), league_keys[0], office, key_for("message 7")],
    "leagues": created.game.leagues == [office, spring],
    "rated": rated,
    "refusal": invite("message 9").code,
    "after": [ratings(office), ratings(spring)],
    "voided": get_league.sync(spring, client=client).voided,
    "history": [[result.game == game, result.voided_after] for result in history],
}
print(json.dumps(seen))
