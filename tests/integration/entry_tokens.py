"""Tokens from an independent library, for entry_net_test.c: entry_tokens.py KEY OTHER_KEY OURS

It checks OURS, a token for Ada in the plain, and prints a line for each case: the token, a space,
and what the server must say of it, or `in`.
"""
import sys
import time
import uuid

import jwt

key, other_key, ours = sys.argv[1:]
claims = jwt.decode(ours, key, algorithms=["HS256"], options={"require": ["exp", "sub", "jti"]})
assert (claims["sub"], claims["world"]) == ("Ada", "plain"), claims
now = int(time.time())


def case(answer, signed_with=key, algorithm="HS256", headers=None, **changes):
    whole = {"sub": "Ada", "exp": now + 120, "jti": str(uuid.uuid4()), **changes}
    payload = {name: value for name, value in whole.items() if value is not ...}
    print(jwt.encode(payload, signed_with, algorithm, headers), answer)


case("in")
case("in", jti=...)
case("already been used", jti=...)
case("in", jti="once")
case("already been used", jti="once", exp=now + 121)
case("in", sub="ADA", exp=now + 120.5, world=None, nbf=now + 10)
case("in", headers={"kid": str(uuid.uuid4())}, iss="https://accounts.example.com/", world="yard",
     aud=["shop", "gloam"], iat=now, nbf=now, email="ada.lovelace@example.com",
     account=str(uuid.uuid4()), roles=["player", "tester"], display="Åda 🐺", big=2**70)
case("in", padding="x" * 500)
case("not signed with this server's key", signed_with=other_key)
case("must be signed with HS256", algorithm="HS512")
case("must be signed with HS256", signed_with=None, algorithm="none")
case("not a JSON Web Token", headers={"crit": ["unheard-of"]})
case("has expired", exp=now - 31)
case("has expired", exp=-1e300)
case("not valid yet", nbf=now + 100)
case("lasts longer", exp=now + 3600)
case("lasts longer", exp=(now + 60) * 1000)
case("lasts longer", iat=now - 3600)
case("a time in `exp`", exp=...)
case("a time in `exp`", exp=str(now + 60))
case("a name in `sub`", sub=...)
case("a name in `sub`", sub=7)
case("a name in `sub`", sub="Ada\0 and more")
case("a name in `sub`", sub="A" * 33)
case("`aud` is not", aud="shop")
case("for another name", sub="Bo")
case("for another world", world="plain")
