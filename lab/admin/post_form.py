from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from lab.admin.editor import MarkdownWidget, WritingForm
from lab.markup.document import CONTROLS
from lab.models import Post, Revision
from lab.models.glossary import LONGEST_BODY, split_commas
from lab.selectors import drafts
from lab.services import publishing
from lab.slugs import slugged
from ratings.selectors.rows import Invalid

MOST_TAGS, LONGEST_TAG = 8, 40


class PostForm(WritingForm):
    opened = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=0, max_value=10**9)
    refreeze = forms.BooleanField(
        label="Take the frozen figures afresh",
        required=False,
        help_text="Otherwise they stay as they were first published, through every later edit.",
    )

    class Meta:
        model = Post
        fields = ["title", "summary", "body", "byline", "tags", "cover", "slug"]
        widgets = {
            "summary": forms.Textarea({"rows": 2}),
            "body": MarkdownWidget,
            "publish_at": forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S"),
        }
        field_classes = {"publish_at": forms.DateTimeField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        latest = drafts.latest_revision(self.instance)
        self.initial["opened"] = latest and latest.number
        self.clash: Revision | None = None

    def frozen_figures(self) -> dict[str, str]:
        return self.instance.figures

    def clean_slug(self) -> str:
        slug = self.cleaned_data["slug"].lower()
        if slug and drafts.slug_taken(slug, self.instance):
            raise ValidationError("Another page has this address, or once had it.")
        return slug

    def clean_tags(self) -> str:
        names = {slugged(name): name for name in split_commas(self.cleaned_data["tags"])}
        if len(names) > MOST_TAGS or "" in names or any(len(name) > LONGEST_TAG for name in names.values()):
            raise ValidationError(
                f"Give up to {MOST_TAGS} tags, each a word or phrase of up to {LONGEST_TAG} letters."
            )
        return ", ".join(names.values())

    def clean(self) -> dict[str, Any]:
        self.clash = drafts.saved_since(self.instance, self.cleaned_data.get("opened"))
        if self.clash:
            who = self.clash.made_by or "Someone else"
            self.add_error(None, f"{who} saved this post while you were editing it. Both texts are kept.")
        return super().clean()

    def _post_clean(self) -> None:
        """Only here does the instance have the form's values, which is what publishing must check."""
        super()._post_clean()  # type: ignore[misc]
        if self.cleaned_data.get("refreeze") and "publish_at" in self.fields:
            self.instance.figures = {}
        if self.data.get("step") == "publish" and not self.errors:
            try:
                publishing.ready(self.instance)
            except Invalid as error:
                self.add_error(None, str(error))

    def typed_text(self) -> dict[str, Any]:
        """What was sent, even a body that has mistakes in it."""
        return self.instance.text() | {
            "body": CONTROLS.sub("", self.data.get("body", "")).strip()[:LONGEST_BODY]
        }
