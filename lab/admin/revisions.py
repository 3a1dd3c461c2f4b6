"""A post's history, in place of the admin's own."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path

from lab.models import Post
from lab.selectors import differences
from lab.services import posts


class RevisionsAdmin(admin.ModelAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.revision_view)
        one = path("<object_id>/history/<int:number>/", view, name="lab_post_revision")
        return [one, *super().get_urls()]

    def _post(self, request: HttpRequest, object_id: str) -> Post:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        if not (post := self.get_object(request, object_id)):
            raise Http404
        return post

    def _page(self, request: HttpRequest, template: str, post: Post, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"post": post, "subtitle": post.title}
        return render(request, f"admin/lab/post/{template}.html", context)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        post = self._post(request, object_id)
        revisions = post.revisions.select_related("made_by").defer("text").reverse()
        return self._page(request, "revisions", post, title="Revisions", revisions=revisions)

    @transaction.atomic
    def revision_view(self, request: HttpRequest, object_id: str, number: int) -> HttpResponse:
        post = self._post(request, object_id)
        revision = get_object_or_404(post.revisions, number=number)
        may_restore = self.has_change_permission(request, post)
        if request.method == "POST":
            if not may_restore:
                raise PermissionDenied
            posts.restore(post, revision, request.user)
            self.message_user(
                request, f"Revision {number} is now the draft. Readers see no change until it is published."
            )
            return redirect("admin:lab_post_change", post.pk)
        earlier = post.revisions.filter(number__lt=number, aside=False).last()
        return self._page(
            request,
            "revision",
            post,
            title=f"Revision {number}",
            revision=revision,
            may_restore=may_restore,
            made=differences.between(earlier.text if earlier else {}, revision.text),
            restoring=differences.between(post.text(), revision.text),
        )
