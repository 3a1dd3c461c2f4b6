"""Terms and tags. They have no drafts: a save is public at once."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest

from lab.admin.editor import MarkdownWidget, WritingAdmin, WritingForm
from lab.markup.document import Document
from lab.models import Tag, Term
from lab.services import glossary
from ratings.services.publish import publish


class ShownAtOnce(admin.ModelAdmin):
    """For what readers see as soon as it is changed."""

    def changed(self) -> None:
        publish()

    def save_related(self, *args: Any, **kwargs: Any) -> None:
        super().save_related(*args, **kwargs)
        self.changed()

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        super().delete_model(request, obj)
        self.changed()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        super().delete_queryset(request, queryset)
        self.changed()


class TermForm(WritingForm):
    class Meta:
        model = Term
        fields = ["name", "definition", "body", "slug", "aliases", "related"]
        widgets = {"definition": forms.Textarea({"rows": 2}), "body": MarkdownWidget}

    def problems(self, document: Document) -> list[str]:
        frozen = (embed.tag for embed in document.embeds if embed.frozen)
        return document.problems + [
            f"{tag}: The glossary is always live, so leave out 'frozen'." for tag in frozen
        ]


@admin.register(Term)
class TermAdmin(ShownAtOnce, WritingAdmin):
    form = TermForm
    fieldsets = [
        (None, {"fields": ["name", "definition", "body"], "classes": ["writing"]}),
        ("Links", {"fields": ["slug", "aliases", "related"]}),
    ]
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    list_display = ["name", "definition"]
    search_fields = ["name", "aliases", "definition"]

    def get_readonly_fields(self, request: HttpRequest, obj: Term | None = None) -> list[str]:
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Term | None = None) -> dict:
        return {} if obj else {"slug": ["name"]}

    def view_on_site(self, obj: Term) -> str:
        return obj.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Term, form: Any, change: bool) -> None:
        glossary.store(obj)

    def changed(self) -> None:
        glossary.relink()


@admin.register(Tag)
class TagAdmin(ShownAtOnce):
    """Tags are made by typing them into a post. Here they can be respelled."""

    list_display = ["name", "slug"]
    readonly_fields = ["slug"]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
