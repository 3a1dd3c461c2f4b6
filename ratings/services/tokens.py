"""API tokens. Only a hash is stored, so a token is seen once."""

import secrets

from django.db.models import QuerySet
from django.utils import timezone

from ratings.models import ApiToken
from ratings.models.tokens import token_digest


def issue(token: ApiToken) -> str:
    secret = f"frost_{secrets.token_urlsafe(32)}"
    token.digest = token_digest(secret)
    token.save()
    return secret


def use_token(secret: str) -> ApiToken | None:
    valid = ApiToken.objects.filter(digest=token_digest(secret), revoked_at=None, user__is_active=True)
    token = valid.select_related("user").first()
    # At most once an hour, so that polling an import does not queue behind it for SQLite's write lock.
    if token and (not token.used_at or (timezone.now() - token.used_at).total_seconds() > 3600):
        valid.update(used_at=timezone.now())
    return token


def revoke(tokens: QuerySet[ApiToken]) -> int:
    return tokens.filter(revoked_at=None).update(revoked_at=timezone.now())
