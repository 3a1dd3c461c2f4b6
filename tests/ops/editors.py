"""A little of everything that an editor can leave behind, for the backup tests."""

import io

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.core.files.base import ContentFile
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice
from PIL import Image as Pillow

from lab.models import Image, Post
from lab.services import posts, publishing
from ratings.models import Athlete, Fit, Game, Race
from ratings.services import edits, merge

AWKWARD = 'Ærøskøbing "quoted" \\ back\tslash\r\n\\N \u2028 🏒'
FLOATS = [0.1 + 0.2, 5e-324, 1 / 3, -1.2345678901234567e-7]


def editors_work(editor):
    writer = User.objects.create_user("writer", first_name=AWKWARD, is_staff=True)
    group = Group.objects.create(name="Scorers")
    group.permissions.add(Permission.objects.get(codename="change_game"))
    writer.groups.add(group)
    writer.user_permissions.add(Permission.objects.get(codename="view_race"))
    TOTPDevice.objects.create(user=writer, name="app")
    StaticDevice.objects.create(user=writer, name="recovery codes").token_set.create(token="abcdefgh")

    drawn = io.BytesIO()
    Pillow.new("RGB", (8, 8), "teal").save(drawn, "PNG")
    file = ContentFile(drawn.getvalue(), f"{'a' * 32}.png")
    cover = Image.objects.create(file=file, alt="A teal square", width=8, height=8, made_by=editor)
    post = Post(title="On ice", summary="A summary.", body="First.", tags="nhl", cover=cover, owner=editor)
    posts.save(post, editor)
    post.body = "Second, with $x^2$."
    publishing.publish(post, editor)

    game = Game.objects.order_by("pk").first()
    game.home_xg, game.away_xg = FLOATS[0], FLOATS[2]
    edits.save_game(game)
    LogEntry.objects.log_actions(editor.pk, [game], 2)
    Fit.objects.create(
        subject="invented", through=2020, values={"floats": FLOATS, "text": AWKWARD, "no": None}
    )
    race = Race.objects.order_by("pk").first()
    race.predictions.create(
        model="elo",
        made_at=editor.date_joined,
        parameters={},
        event=str(race),
        latest=False,
        from_start_list=True,
        entries=[],
        pairs=bytes(range(256)),
    )

    # The newest athlete is merged away, so the highest id is in no row.
    kept = Athlete.objects.order_by("pk").first()
    double = Athlete.objects.create(sport=kept.sport, gender=kept.gender, source_id="double", name="A Double")
    merge.merge(kept.pk, double.pk, editor)
