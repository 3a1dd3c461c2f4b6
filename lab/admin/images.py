from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from lab.admin.glossary import ShownAtOnce
from lab.models import Image
from lab.selectors import drafts
from lab.services import images
from ratings.selectors.rows import Invalid


class UploadForm(forms.ModelForm):
    upload = forms.FileField(
        label="File",
        help_text=f"JPEG, PNG, WebP or GIF, up to {images.LARGEST_MEGABYTES} MB.",
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
    )

    class Meta:
        model = Image
        fields = ["upload", "alt"]

    def clean_upload(self) -> images.Picture:
        try:
            return images.prepared(self.cleaned_data["upload"])
        except Invalid as error:
            raise ValidationError(str(error)) from None


@admin.register(Image)
class ImageAdmin(ShownAtOnce):
    list_display = ["alt", "picture", "made_by", "made_at"]
    list_select_related = ["made_by"]
    search_fields = ["alt"]
    actions = None

    class Media:
        css = {"all": ["lab/admin.css"]}

    @admin.display(description="Picture")
    def picture(self, image: Image) -> str:
        return format_html('<img class="thumbnail" src="{}" alt="" loading="lazy">', image.url)

    @admin.display(description="Address, for use in a text")
    def address(self, image: Image) -> str:
        return image.url

    def get_form(
        self, request: HttpRequest, obj: Image | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return super().get_form(request, obj, change, **kwargs | ({} if obj else {"form": UploadForm}))

    def get_fields(self, request: HttpRequest, obj: Image | None = None) -> list:
        return ["picture", "alt", "address"] if obj else ["upload", "alt"]

    def get_readonly_fields(self, request: HttpRequest, obj: Image | None = None) -> list[str]:
        return ["picture", "address"] if obj else []

    def save_model(self, request: HttpRequest, obj: Image, form: Any, change: bool) -> None:
        if change:
            obj.save()
        else:
            images.add(obj, form.cleaned_data["upload"], request.user)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        *found, protected = super().get_deleted_objects(objs, request)
        return *found, [*protected, *(title for image in objs for title in drafts.users_of(image))]

    def delete_model(self, request: HttpRequest, obj: Image) -> None:
        images.delete(obj)

    def get_urls(self) -> list[URLPattern]:
        upload = self.admin_site.admin_view(require_POST(self.upload_view))
        return [path("upload/", upload, name="lab_image_upload"), *super().get_urls()]

    def upload_view(self, request: HttpRequest) -> HttpResponse:
        """For the editor's Image button."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES)
        if not form.is_valid():
            causes = (f"{field.label}: {cause}" for field in form for cause in field.errors)
            return JsonResponse({"error": " ".join(causes)}, status=400)
        image = images.add(form.instance, form.cleaned_data["upload"], request.user)
        return JsonResponse({"id": image.pk, "url": image.url, "alt": image.alt})
