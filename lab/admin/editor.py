"""The Markdown editor, which posts and terms share."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from lab.markup.document import CONTROLS, Document
from lab.models import Image
from lab.models.glossary import LONGEST_BODY

RECENT_IMAGES = 12


def examples() -> list[tuple[str, str, bool, str]]:
    from lab.embeds.kinds import KINDS

    return [
        (kind.label, f"{{{{ {kind.example} }}}}", kind.block, ", ".join(kind.takes))
        for kind in KINDS.values()
    ]


class MarkdownWidget(forms.Textarea):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        context = {
            "textarea": super().render(name, value, attrs, renderer),
            "examples": examples(),
            "images": Image.objects.all()[:RECENT_IMAGES],
        }
        return render_to_string("admin/lab/editor.html", context)


class WritingForm(forms.ModelForm):
    def frozen_figures(self) -> dict[str, str]:
        return {}

    def problems(self, document: Document) -> list[str]:
        return document.problems

    def clean(self) -> dict[str, Any]:
        for name, value in list(self.cleaned_data.items()):
            if isinstance(value, str):  # this also turns a browser's CRLF into LF
                self.cleaned_data[name] = CONTROLS.sub("", value)
        body = self.cleaned_data.get("body", "")
        # An untouched text is not checked again, so one whose data has gone can still be unpublished.
        if body != self.instance.body and len(body) <= LONGEST_BODY:
            from lab.selectors.articles import checked  # loads every embed's selectors

            if problems := self.problems(checked(body, self.frozen_figures())[0]):
                self.add_error("body", ValidationError([ValidationError(each) for each in problems]))
        return super().clean() or self.cleaned_data


class WritingAdmin(admin.ModelAdmin):
    change_form_template = "admin/lab/writing.html"

    def get_urls(self) -> list[URLPattern]:
        render = self.admin_site.admin_view(require_POST(self.render_view))
        return [path("render/", render, name=f"lab_{self.opts.model_name}_render"), *super().get_urls()]

    def frozen_figures(self, request: HttpRequest) -> dict[str, str]:
        return {}

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        """Back to the form, where the script sees that the save worked and drops its copy of the text."""
        return redirect(f"admin:lab_{self.opts.model_name}_change", obj.pk)

    response_post_save_add = response_post_save_change

    def render_view(self, request: HttpRequest) -> HttpResponse:
        """The side-by-side preview, from the renderer that readers get."""
        from lab.selectors.articles import previewed

        if not self.has_change_permission(request):
            raise PermissionDenied
        body = request.POST.get("body", "")
        if len(body) > LONGEST_BODY:
            return JsonResponse({"error": f"A text has at most {LONGEST_BODY:,} characters."}, status=400)
        document, html = previewed(body, self.frozen_figures(request))
        length = f"{len(document.text.split()):,} words · {document.minutes} min read"
        return JsonResponse({"html": html, "problems": document.problems, "length": length})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["is_nav_sidebar_enabled"] = False  # the preview needs the room
        return super().render_change_form(request, context, *args, **kwargs)
