from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.formats import date_format
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from lab.admin.editor import WritingAdmin
from lab.admin.post_form import PostForm
from lab.admin.revisions import RevisionsAdmin
from lab.models import Post, State, Tag
from lab.selectors import differences, drafts
from lab.services import posts, publishing
from ratings.selectors.rows import Invalid
from ratings.services.publish import publish as expire_pages

# What each of the form's buttons does, once the text is saved.
STEPS: dict[str, Callable[[Post, Any], Any]] = {
    "review": posts.send_for_review,
    "back": posts.send_back,
    "withdraw": posts.withdraw_previews,
    "publish": publishing.publish,
    "unpublish": publishing.unpublish,
}
EDITORS_STEPS = ("publish", "unpublish")


def is_editor(request: HttpRequest) -> bool:
    return request.user.has_perm("lab.publish_post")


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list:
        return State.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return drafts.in_state(queryset, state) if (state := self.value()) else queryset


@admin.register(Post)
class PostAdmin(RevisionsAdmin, WritingAdmin):
    form = PostForm
    change_form_template = "admin/lab/post/writing.html"
    list_display = ["title", "status", "owner", "tags", "saved_at"]
    list_filter = [StateFilter]
    search_fields = ["title", "summary", "body", "tags"]

    @admin.display(description="State")
    def status(self, post: Post) -> str:
        edits = post.has_unpublished_edits and ("edits in review" if post.in_review else "unpublished edits")
        return format_html(
            '<span class="state {}">{}</span> {}', post.state.value, post.state.label, edits or ""
        )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Post]:
        return drafts.editable_by(request.user)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Post | None:
        if request.method == "POST" and object_id.isdecimal():
            posts.lock(int(object_id))
        return super().get_object(request, object_id, from_field)

    def has_delete_permission(self, request: HttpRequest, obj: Post | None = None) -> bool:
        """A writer cannot take away what an editor has published."""
        allowed = is_editor(request) or not (obj and obj.addresses.exists())
        return allowed and super().has_delete_permission(request, obj)

    def get_fieldsets(self, request: HttpRequest, obj: Post | None = None) -> Any:
        sets: list = [
            (None, {"fields": ["title", "summary", "body"], "classes": ["writing"]}),
            ("Details", {"fields": ["byline", "tags", "cover", "slug"]}),
        ]
        if is_editor(request):
            fields = ["publish_at", "topic", "owner", *(["refreeze"] if obj and obj.figures else [])]
            sets.append(("Publishing", {"fields": fields}))
        return sets

    def get_changeform_initial_data(self, request: Any) -> dict[str, Any]:
        return {"byline": request.user.get_full_name(), "owner": request.user.pk}

    def frozen_figures(self, request: HttpRequest) -> dict[str, str]:
        pk = request.POST.get("id", "")
        post = self.get_queryset(request).filter(pk=pk).first() if pk.isdecimal() else None
        return post.figures if post else {}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        form = context["adminform"].form
        context |= {"is_editor": is_editor(request), "tags_in_use": Tag.objects.exclude(editions=None)}
        if form.instance.pk:
            stored = self.get_queryset(request).get(pk=form.instance.pk)  # the form's has what was typed
            link = request.build_absolute_uri(drafts.preview_url(stored))
            context |= {"post": stored, "preview_url": link, "preview_days": drafts.PREVIEW_LIFE.days}
            if form.clash:
                mine = posts.keep_aside(stored, request.user, form.typed_text())
                context |= {
                    "clash": form.clash,
                    "mine": mine,
                    "changes": differences.between(stored.text(), mine.text),
                }
                form.data = form.data.copy()
                form.data["opened"] = form.clash.number  # now that they know, the next save goes through
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: Any, obj: Post, form: PostForm, change: bool) -> None:
        step = request.POST.get("step", "")
        if step in EDITORS_STEPS and not is_editor(request):
            raise PermissionDenied
        if not change:
            obj.owner = obj.owner or request.user
        posts.save(obj, request.user)
        if step in STEPS:
            STEPS[step](obj, request.user)
        if "topic" in form.changed_data:
            expire_pages()

    def response_change(self, request: HttpRequest, obj: Post) -> HttpResponse:
        self.message_user(request, _outcome(obj, request.POST.get("step", "")), messages.SUCCESS)
        return self.response_post_save_change(request, obj)

    def response_add(
        self, request: HttpRequest, obj: Post, post_url_continue: str | None = None
    ) -> HttpResponse:
        return self.response_change(request, obj)

    def delete_model(self, request: HttpRequest, obj: Post) -> None:
        publishing.delete(Post.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Post]) -> None:
        publishing.delete(queryset)

    def get_urls(self) -> list[URLPattern]:
        weekly = self.admin_site.admin_view(require_POST(self.weekly_view))
        return [path("weekly/", weekly, name="lab_post_weekly"), *super().get_urls()]

    def weekly_view(self, request: HttpRequest) -> HttpResponse:
        from lab.services import weekly  # loads the simulation

        if not self.has_add_permission(request):
            raise PermissionDenied
        try:
            return redirect("admin:lab_post_change", weekly.draft(request.user).pk)
        except Invalid as error:
            self.message_user(request, str(error), messages.ERROR)
            return redirect("admin:lab_post_changelist")


def _outcome(post: Post, step: str) -> str:
    if step == "publish" and post.state == State.SCHEDULED:
        return f"Scheduled for {date_format(post.edition.published_at, 'DATETIME_FORMAT')}."
    saved = (
        "Saved. Readers will not see these edits until they are published."
        if post.has_unpublished_edits
        else "Saved."
    )
    return {
        "publish": "Published.",
        "unpublish": "Unpublished. It is a draft again.",
        "review": "Sent for review.",
        "back": "Taken out of review.",
        "withdraw": "Saved. Earlier preview links no longer work.",
    }.get(step, saved)
