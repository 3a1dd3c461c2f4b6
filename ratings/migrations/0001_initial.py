import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import ratings.models.choices
import ratings.models.imports
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Correction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sport', models.CharField(choices=ratings.models.choices.sports, max_length=20)),
                ('made_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('subject', models.CharField(max_length=300)),
                ('url', models.CharField(blank=True, max_length=100)),
                ('change', models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name='Feed',
            fields=[
                ('name', models.CharField(max_length=10, primary_key=True, serialize=False)),
                ('tried_at', models.DateTimeField(null=True)),
                ('worked_at', models.DateTimeField(null=True)),
                ('error', models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source_id', models.CharField(blank=True, max_length=64, verbose_name='league id')),
                ('date', models.DateField(help_text="The league's date, which may be the day before the UTC start.")),
                ('start', models.DateTimeField(blank=True, help_text='In UTC.', null=True)),
                ('playoff', models.BooleanField(default=False)),
                ('status', models.CharField(choices=[('scheduled', 'Scheduled'), ('postponed', 'Postponed'), ('cancelled', 'Cancelled'), ('final', 'Final')], default='scheduled', max_length=10)),
                ('home_goals', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('away_goals', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('decision', models.CharField(blank=True, choices=[('REG', 'Regulation'), ('OT', 'Overtime'), ('SO', 'Shootout')], help_text="A shootout's winner has one extra goal.", max_length=3)),
                ('neutral', models.BooleanField(default=False, help_text='Neither side has home ice.', verbose_name='neutral site')),
                ('neutral_stated', models.BooleanField(default=False, editable=False)),
                ('point_forfeited', models.BooleanField(default=False, help_text='The loser pulled its goalie in overtime, and so takes no point.')),
                ('home_xg', models.FloatField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(30.0)], verbose_name='home xG')),
                ('away_xg', models.FloatField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(30.0)], verbose_name='away xG')),
                ('xg_source', models.CharField(blank=True, editable=False, max_length=20, verbose_name='xG source')),
                ('corrected', models.JSONField(default=dict, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='Publication',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.CharField(max_length=32)),
                ('updated_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Season',
            fields=[
                ('year', models.PositiveSmallIntegerField(help_text='The year it begins in.', primary_key=True, serialize=False)),
                ('games_per_team', models.PositiveSmallIntegerField(validators=[django.core.validators.MaxValueValidator(200)])),
                ('regular_end', models.DateField(blank=True, help_text='Later games are playoff games, where a file does not say.', null=True)),
                ('tiebreak', models.CharField(blank=True, choices=[('rw', 'Regulation wins first'), ('row', 'Regulation and overtime wins'), ('wins', 'Wins')], help_text='Blank for a season with no standings.', max_length=8)),
                ('playoff_format', models.CharField(blank=True, choices=[('wild-card', 'Three a division and two wild cards'), ('conference', 'Eight a conference, reseeded'), ('divisional', 'Four a division'), ('stopped', 'Stopped early: no odds')], max_length=12)),
            ],
            options={
                'ordering': ['-year'],
            },
        ),
        migrations.CreateModel(
            name='SportSetting',
            fields=[
                ('sport', models.CharField(choices=ratings.models.choices.sports, max_length=20, primary_key=True, serialize=False)),
                ('lead_model', models.CharField(help_text='Leads predictions and odds. Readers can switch.', max_length=10)),
                ('sample', models.BooleanField(default=False, editable=False)),
            ],
            options={
                'verbose_name': 'lead model',
            },
        ),
        migrations.CreateModel(
            name='Sweep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_season', models.PositiveSmallIntegerField()),
                ('last_season', models.PositiveSmallIntegerField()),
                ('cells', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Team',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(help_text="Its page's address.", max_length=4, unique=True, validators=[django.core.validators.RegexValidator('\\A[A-Z]{2,4}\\Z', 'Use two to four capital letters.')])),
                ('first_season', models.PositiveSmallIntegerField(help_text='The year its first NHL season began.')),
            ],
            options={
                'ordering': ['code'],
            },
        ),
        migrations.CreateModel(
            name='Yardstick',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120, unique=True)),
                ('score', models.JSONField(editable=False, null=True)),
                ('chances', models.JSONField(editable=False)),
                ('last_date', models.DateField(editable=False)),
            ],
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='What will use it.', max_length=60)),
                ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                ('made_at', models.DateTimeField(auto_now_add=True)),
                ('used_at', models.DateTimeField(editable=False, null=True)),
                ('revoked_at', models.DateTimeField(editable=False, null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'verbose_name': 'API token',
            },
        ),
        migrations.CreateModel(
            name='Athlete',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sport', models.CharField(choices=ratings.models.choices.winter_sports, max_length=20)),
                ('gender', models.CharField(choices=ratings.models.choices.genders, max_length=1)),
                ('source_id', models.CharField(help_text='The id shown in rankings and the API.', max_length=64, verbose_name='id')),
                ('name', models.CharField(max_length=120)),
                ('nation', models.CharField(blank=True, help_text='The latest. Each result keeps its own.', max_length=60)),
                ('several_nations', models.BooleanField(default=False, editable=False)),
                ('in_a_table', models.BooleanField(default=False, editable=False)),
                ('last_seen', models.DateField(editable=False, null=True)),
                ('corrected', models.BooleanField(default=False, help_text='Through imports.', verbose_name='keep this name and nation')),
            ],
            options={
                'indexes': [models.Index(fields=['name'], name='ratings_ath_name_de0c8d_idx')],
                'constraints': [models.UniqueConstraint(fields=('sport', 'source_id'), name='one_athlete_an_id')],
            },
        ),
        migrations.CreateModel(
            name='AthleteId',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('value', models.CharField(db_index=True, max_length=64, verbose_name='id')),
                ('athlete', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='other_ids', to='ratings.athlete')),
            ],
            options={
                'verbose_name': 'other id',
            },
        ),
        migrations.CreateModel(
            name='AthleteName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120)),
                ('key', models.TextField(db_index=True, editable=False)),
                ('athlete', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='names', to='ratings.athlete')),
            ],
            options={
                'verbose_name': 'spelling',
            },
        ),
        migrations.CreateModel(
            name='Fit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('subject', models.CharField(max_length=20)),
                ('through', models.PositiveSmallIntegerField(help_text='The last season that it saw. Later ones use it.')),
                ('values', models.JSONField()),
                ('made_at', models.DateTimeField(auto_now=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('subject', 'through'), name='one_fit')],
            },
        ),
        migrations.CreateModel(
            name='GamePrediction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=10)),
                ('made_at', models.DateTimeField()),
                ('parameters', models.JSONField()),
                ('event', models.CharField(max_length=200)),
                ('latest', models.BooleanField(default=True, help_text='The last word before play, which is the one scored.')),
                ('p_home', models.FloatField(verbose_name='home win chance')),
                ('game', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='predictions', to='ratings.game')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=255)),
                ('via', models.CharField(max_length=10)),
                ('file', models.FileField(blank=True, upload_to=ratings.models.imports.upload_path)),
                ('state', models.CharField(choices=[('checking', 'Checking'), ('asking', 'Needs details'), ('preview', 'Waiting for confirmation'), ('queued', 'Queued'), ('done', 'Done'), ('failed', 'Failed'), ('discarded', 'Discarded'), ('undone', 'Undone')], db_index=True, max_length=10)),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished_at', models.DateTimeField(null=True)),
                ('facts', models.JSONField(default=dict)),
                ('report', models.JSONField(default=dict)),
                ('undo', models.JSONField(default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ('made_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddField(
            model_name='game',
            name='last_import',
            field=models.ForeignKey(editable=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ratings.import'),
        ),
        migrations.CreateModel(
            name='Merge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('removed_pk', models.BigIntegerField(unique=True, verbose_name='old page')),
                ('removed', models.CharField(max_length=260)),
                ('made_at', models.DateTimeField(auto_now_add=True)),
                ('kept', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='merges', to='ratings.athlete')),
                ('made_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Parameter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sport', models.CharField(choices=ratings.models.choices.sports, max_length=20)),
                ('name', models.CharField(max_length=30)),
                ('value', models.CharField(max_length=30)),
            ],
            options={
                'verbose_name': 'rating parameter',
                'constraints': [models.UniqueConstraint(fields=('sport', 'name'), name='one_value')],
            },
        ),
        migrations.CreateModel(
            name='Pool',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sport', models.CharField(max_length=20)),
                ('gender', models.CharField(blank=True, max_length=1)),
                ('list', models.CharField(max_length=30)),
                ('stale_from', models.DateField(null=True)),
                ('changes', models.PositiveIntegerField(default=0)),
                ('last_date', models.DateField(null=True)),
                ('computed_at', models.DateTimeField(null=True)),
                ('odds_owed', models.BooleanField(default=False)),
                ('no_odds', models.TextField(blank=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('sport', 'gender', 'list'), name='one_pool')],
            },
        ),
        migrations.CreateModel(
            name='Race',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sport', models.CharField(choices=ratings.models.choices.winter_sports, max_length=20)),
                ('gender', models.CharField(choices=ratings.models.choices.genders, max_length=1)),
                ('source_id', models.CharField(blank=True, help_text='Orders races on one day.', max_length=64, verbose_name='id')),
                ('season', models.PositiveSmallIntegerField(help_text='The year the season begins in.')),
                ('date', models.DateField()),
                ('start', models.DateTimeField(blank=True, help_text='In UTC.', null=True)),
                ('level', models.CharField(blank=True, choices=[('WC', 'World Cup'), ('WCH', 'World Championships'), ('OWG', 'Olympics')], max_length=3)),
                ('venue', models.CharField(blank=True, max_length=120)),
                ('discipline', models.CharField(choices=ratings.models.choices.disciplines, max_length=30)),
                ('technique', models.CharField(blank=True, choices=[('C', 'classic'), ('F', 'freestyle')], max_length=1)),
                ('hill_size', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('final', models.BooleanField(default=False, help_text='Until then its entries are a start list.')),
                ('corrected', models.BooleanField(default=False, help_text='Set when an editor corrects a final race.', verbose_name='keep through imports')),
                ('search_key', models.TextField(default='', editable=False)),
                ('last_import', models.ForeignKey(editable=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ratings.import')),
            ],
        ),
        migrations.CreateModel(
            name='RaceId',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(max_length=10)),
                ('value', models.CharField(max_length=64)),
                ('race', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ids', to='ratings.race')),
            ],
        ),
        migrations.CreateModel(
            name='RacePrediction',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=10)),
                ('made_at', models.DateTimeField()),
                ('parameters', models.JSONField()),
                ('event', models.CharField(max_length=200)),
                ('latest', models.BooleanField(default=True, help_text='The last word before play, which is the one scored.')),
                ('from_start_list', models.BooleanField()),
                ('entries', models.JSONField()),
                ('pairs', models.BinaryField()),
                ('score', models.JSONField(editable=False, null=True)),
                ('race', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='predictions', to='ratings.race')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Result',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('nation', models.CharField(blank=True, max_length=60)),
                ('team', models.CharField(blank=True, max_length=60)),
                ('place', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1)])),
                ('status', models.CharField(blank=True, choices=[('DNF', 'Did not finish'), ('DNS', 'Did not start'), ('DSQ', 'Disqualified'), ('DNQ', 'Did not qualify'), ('LAP', 'Lapped'), ('UNRANKED', 'Unranked')], max_length=8)),
                ('athlete', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='results', to='ratings.athlete')),
                ('race', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='results', to='ratings.race')),
            ],
        ),
        migrations.CreateModel(
            name='OddsRun',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=10)),
                ('date', models.DateField(help_text='It knew the results up to this day.')),
                ('made_at', models.DateTimeField()),
                ('backfilled', models.BooleanField(default=False)),
                ('runs', models.PositiveIntegerField()),
                ('seed', models.BigIntegerField()),
                ('parameters', models.JSONField()),
                ('fingerprint', models.CharField(max_length=64)),
                ('stand_ins', models.PositiveIntegerField(default=0, help_text='Games that the schedule lacked.')),
                ('bracket', models.JSONField(default=list)),
                ('stakes', models.JSONField(default=list)),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='ratings.season')),
            ],
        ),
        migrations.AddField(
            model_name='game',
            name='season',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, to='ratings.season'),
        ),
        migrations.CreateModel(
            name='SeasonTable',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('season', models.PositiveSmallIntegerField()),
                ('first_date', models.DateField()),
                ('last_date', models.DateField()),
                ('results', models.PositiveIntegerField()),
                ('k', models.FloatField(null=True)),
                ('provisional', models.BooleanField(default=False)),
                ('leaders', models.JSONField(default=list)),
                ('score', models.JSONField(null=True)),
                ('ledger', models.BinaryField(default=b'')),
                ('state', models.BinaryField(default=b'')),
                ('pool', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, to='ratings.pool')),
            ],
        ),
        migrations.CreateModel(
            name='Snapshot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('season', models.PositiveSmallIntegerField()),
                ('date', models.DateField()),
                ('turn', models.IntegerField()),
                ('event', models.IntegerField()),
                ('competitor', models.IntegerField()),
                ('before', models.FloatField()),
                ('expected', models.FloatField()),
                ('actual', models.FloatField()),
                ('k', models.FloatField(verbose_name='K')),
                ('after', models.FloatField()),
                ('pool', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, to='ratings.pool')),
            ],
            options={
                'verbose_name': 'rating snapshot',
            },
        ),
        migrations.AddField(
            model_name='game',
            name='away',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ratings.team'),
        ),
        migrations.AddField(
            model_name='game',
            name='home',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ratings.team'),
        ),
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('code', models.CharField(max_length=4, validators=[django.core.validators.RegexValidator('\\A[A-Z]{2,4}\\Z', 'Use two to four capital letters.')])),
                ('name', models.CharField(max_length=60)),
                ('nickname', models.CharField(max_length=30)),
                ('colour', models.CharField(max_length=7, validators=[django.core.validators.RegexValidator('\\A#[0-9a-fA-F]{6}\\Z', 'Write a colour as #1a2b3c.')])),
                ('second_colour', models.CharField(max_length=7, validators=[django.core.validators.RegexValidator('\\A#[0-9a-fA-F]{6}\\Z', 'Write a colour as #1a2b3c.')])),
                ('conference', models.CharField(blank=True, max_length=30)),
                ('division', models.CharField(blank=True, max_length=30)),
                ('season', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='clubs', to='ratings.season')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='clubs', to='ratings.team')),
            ],
            options={
                'verbose_name': 'team season',
            },
        ),
        migrations.CreateModel(
            name='TeamOdds',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('points_now', models.PositiveSmallIntegerField()),
                ('points', models.FloatField()),
                ('points_low', models.PositiveSmallIntegerField()),
                ('points_high', models.PositiveSmallIntegerField()),
                ('playoffs', models.FloatField()),
                ('division', models.FloatField()),
                ('presidents', models.FloatField()),
                ('round_2', models.FloatField()),
                ('conference_final', models.FloatField()),
                ('final', models.FloatField()),
                ('cup', models.FloatField()),
                ('magic_number', models.PositiveSmallIntegerField(null=True)),
                ('certain', models.JSONField(default=list)),
                ('seeds', models.JSONField(default=list)),
                ('finishes', models.JSONField(default=list)),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='teams', to='ratings.oddsrun')),
                ('team', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ratings.team')),
            ],
            options={
                'verbose_name_plural': 'team odds',
            },
        ),
        migrations.CreateModel(
            name='OddsPart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('fingerprint', models.CharField(max_length=64)),
                ('part', models.PositiveIntegerField()),
                ('tally', models.BinaryField()),
                ('pool', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to='ratings.pool')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('pool', 'fingerprint', 'part'), name='each_part_once')],
            },
        ),
        migrations.AddIndex(
            model_name='race',
            index=models.Index(fields=['sport', 'gender', 'season'], name='ratings_rac_sport_71ecb6_idx'),
        ),
        migrations.AddIndex(
            model_name='race',
            index=models.Index(fields=['date'], name='ratings_rac_date_d82eb9_idx'),
        ),
        migrations.AddIndex(
            model_name='race',
            index=models.Index(condition=models.Q(('final', False)), fields=['date'], name='races_to_come'),
        ),
        migrations.AddConstraint(
            model_name='raceid',
            constraint=models.UniqueConstraint(fields=('race', 'source'), name='one_id_a_source'),
        ),
        migrations.AddConstraint(
            model_name='result',
            constraint=models.UniqueConstraint(fields=('race', 'athlete'), name='once_a_race'),
        ),
        migrations.AddConstraint(
            model_name='result',
            constraint=models.CheckConstraint(condition=models.Q(('place__isnull', True), ('status__in', ['', 'LAP']), _connector='OR'), name='place_only_for_finishers', violation_error_message='Only a finisher or a lapped athlete can have a place.'),
        ),
        migrations.AddIndex(
            model_name='oddsrun',
            index=models.Index(fields=['model', 'backfilled', 'id'], name='ratings_odd_model_e5dd3a_idx'),
        ),
        migrations.AddConstraint(
            model_name='oddsrun',
            constraint=models.UniqueConstraint(condition=models.Q(('backfilled', True)), fields=('season', 'model', 'date'), name='one_backfill_a_day'),
        ),
        migrations.AddIndex(
            model_name='seasontable',
            index=models.Index(condition=models.Q(('provisional', True)), fields=['season'], name='provisional_tables'),
        ),
        migrations.AddConstraint(
            model_name='seasontable',
            constraint=models.UniqueConstraint(fields=('pool', 'season'), name='one_table_a_season'),
        ),
        migrations.AddIndex(
            model_name='snapshot',
            index=models.Index(fields=['pool', 'season', 'date'], name='ratings_sna_pool_id_cede43_idx'),
        ),
        migrations.AddIndex(
            model_name='snapshot',
            index=models.Index(fields=['pool', 'competitor', 'season'], name='ratings_sna_pool_id_80d893_idx'),
        ),
        migrations.AddIndex(
            model_name='snapshot',
            index=models.Index(condition=models.Q(('expected__lt', 0.35)), fields=['pool', 'expected'], name='upsets'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['season', 'date'], name='ratings_gam_season__546bb6_idx'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['home', 'date'], name='ratings_gam_home_id_67b50d_idx'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(fields=['away', 'date'], name='ratings_gam_away_id_35dd60_idx'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('status', 'scheduled')), fields=['date'], name='games_to_come'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('home_xg__isnull', False)), fields=['season'], name='games_with_xg'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(fields=('date', 'home', 'away'), name='one_game_a_day'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(condition=models.Q(('source_id', ''), _negated=True), fields=('source_id',), name='one_game_an_id'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('home', models.F('away')), _negated=True), name='two_teams', violation_error_message='A team cannot play itself.'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('status', 'final'), ('away_goals__isnull', False), ('home_goals__isnull', False), models.Q(('decision', ''), _negated=True)), models.Q(models.Q(('status', 'final'), _negated=True), ('away_goals__isnull', True), ('decision', ''), ('home_goals__isnull', True)), _connector='OR'), name='score_when_final', violation_error_message='A final game needs a score and a decision; no other may have them.'),
        ),
        migrations.AddConstraint(
            model_name='club',
            constraint=models.UniqueConstraint(fields=('season', 'team'), name='one_club_a_season'),
        ),
        migrations.AddConstraint(
            model_name='club',
            constraint=models.UniqueConstraint(fields=('season', 'code'), name='one_code_a_season'),
        ),
        migrations.AddConstraint(
            model_name='teamodds',
            constraint=models.UniqueConstraint(fields=('run', 'team'), name='once_a_run'),
        ),
    ]
