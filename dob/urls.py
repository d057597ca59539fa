from django.urls import include, path

from campaigns.views.site import errors

urlpatterns = [path("", include("campaigns.urls"))]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many
handler500 = errors.failure
